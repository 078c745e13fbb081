# The course. After an edit, run `precompute` to refresh what went stale, then `manyfits build`.
# docs/seed-grids.md explains every setting.
title: Many Fits

# A boundary is the line through its knots, [x, y], on a square from -10 to 10.
boundaries:
  zigzag:
    knots: [[-10, -7], [-4, 6], [3, -6], [10, 7]]
    seeds: 1000
  classic:
    knots: [[-10, -10], [-8.875, -3.75], [-4.21875, -3.75], [-0.3125, 1.25], [5, -5], [10, 10]]
  tent:
    knots: [[-10, -8], [0, 6], [10, -8]]
  step:
    knots: [[-10, -6], [-3, -6], [-1, 4], [4, 4], [10, -5]]
  shelf:
    knots: [[-10, -3], [-5, -3], [-1, 5], [4, -4], [10, -4]]
  saw:
    knots: [[-10, -4], [-7.5, 4], [-5, -4], [-2.5, 4], [0, -4], [2.5, 4], [5, -4], [7.5, 4], [10, -4]]

# Every boundary is fitted at every width, from this many seeds unless it names its own number.
grid:
  widths: [2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 30]
  seeds: 200
  epochs: 500

# Joshua's task. Some seeds must give a straight line here, and others a good fit.
story:
  boundary: zigzag
  neurons: 3

lesson:
  good_f1: 0.99  # a fit with at least this F1 is called good
  longer: {epochs: 5000, seeds: 200}
  noisy: {rows: 100, noise: 0.1, epochs: 5000, seeds: 100}

# The stored fits that the lab opens on.
lab:
  boundary: zigzag
  neurons: [3, 8]
  replicates: 20

teach:
  answers: true  # false leaves the answers to the exercises out of the site
