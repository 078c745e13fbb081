"""The site generator: results and Jinja, then MkDocs Material."""
