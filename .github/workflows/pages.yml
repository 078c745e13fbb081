# Publishes the site. If course.yml asks for fits that are not stored yet, it computes and commits
# them first. Set the repository's Pages source to "GitHub Actions".
name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.ref }} # the tip, which may hold fits that a queued run has committed
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: pip install --editable .
      - name: Build
        id: build
        continue-on-error: true
        run: manyfits build
      - name: Refresh the seed grids and build again
        if: steps.build.outcome == 'failure'
        run: |
          pip install --editable ".[precompute]"
          precompute seeds
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git add site/results
          if ! git diff --cached --quiet; then
            git commit --message "Refresh the seed grids"
            git pull --rebase
            git push
          fi
          manyfits build
      - uses: actions/upload-pages-artifact@v3
        with:
          path: public

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
