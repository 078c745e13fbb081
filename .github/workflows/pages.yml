# Publishes the site. If course.yml asks for fits that are not stored yet, it computes and commits
# them first. Set the repository's Pages source to "GitHub Actions".
name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

concurrency: pages

env:
  # Where Many Fits is installed from.
  MANYFITS: file://${{ github.workspace }}

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          ref: ${{ github.ref }} # the tip, which may hold fits that a queued run has committed
      - uses: actions/setup-python@v6
        with:
          python-version: "3.15"
      - uses: actions/setup-node@v6
        with:
          node-version: 26
          package-manager-cache: false
      - run: pip install "manyfits @ $MANYFITS"
      - name: Build
        id: build
        # Status 3 means that the seed grids are stale. Any other failure stops the run here.
        run: |
          status=0
          manyfits build || status=$?
          if [ "$status" = 3 ]; then echo "stale=true" >> "$GITHUB_OUTPUT"; else exit "$status"; fi
      - name: Refresh the seed grids and build again
        if: steps.build.outputs.stale == 'true'
        run: |
          pip install torch==2.16.0 --index-url https://download.pytorch.org/whl/cpu
          pip install "manyfits[precompute] @ $MANYFITS"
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
      - uses: actions/upload-pages-artifact@v5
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
        uses: actions/deploy-pages@v5
