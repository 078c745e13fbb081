# `manyfits build` renders site/ into a temporary folder and runs MkDocs there with these settings.
site_name: Many Fits  # course.yml's title takes its place, and its chapters make the nav
site_description: The same data gives many equally plausible neural networks. See it for yourself.
site_dir: public  # MkDocs' default would wipe site/

theme:
  name: material
  variant: classic  # for Zensical, whose own look is not Material's
  custom_dir: theme
  font: false  # the theme would fetch its fonts from a third party
  favicon: favicon.svg
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: {icon: material/weather-night, name: Switch to dark}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: {icon: material/white-balance-sunny, name: Switch to light}

plugins: []
validation:
  links: {not_found: info}  # the build checks every link itself, in HTML as in Markdown
markdown_extensions:
  - admonition
  - attr_list
  - footnotes
  - md_in_html
  - sane_lists
  - tables
  - toc
  - pymdownx.magiclink
  - pymdownx.superfences
  - pymdownx.tilde: {subscript: false}
  - pymdownx.arithmatex: {generic: true}
