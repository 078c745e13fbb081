# Your course. Put quotes around a title that has a colon or a #.
title: "My course"

# The pages, in order. Your own are the files in pages/. The built-in ones are story, lab, seeds,
# code, far-models, teach, and gallery, which shows every figure that your pages can place.
chapters: [week-1, lab, seeds, gallery]

# A boundary is the line through its knots, [x, y], on a square from -10 to 10.
boundaries:
  zigzag:
    knots: [[-10, -7], [-4, 6], [3, -6], [10, 7]]
  tent:
    knots: [[-10, -8], [0, 6], [10, -8]]

# Every boundary is fitted at every width, from this many seeds.
grid:
  widths: [2, 3, 4, 6, 8, 16]
  seeds: 200
  epochs: 500

# The network that the home page, the story and the lesson on seeds follow.
story:
  boundary: zigzag
  neurons: 3
