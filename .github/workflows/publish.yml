# Publishes the built files, so that an author needs no Rust. `make test-sites` runs the step "Pack".
name: Publish

on:
  push:
    branches: [main]
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Build
        run: make dist
      # No name has the version in it, so that a link to the latest release keeps working.
      - name: Pack
        run: |
          mkdir -p build/release/files
          cp -RL dist build/release/zscope
          cp dist/zscope-offline.html dist/obsidian/manifest.json dist/obsidian/main.js build/release/files
          npm pack --silent --ignore-scripts --pack-destination build/release
          cd build/release
          mv zscope-*.tgz files/zscope-npm.tgz
          tar -czf files/zscope-dist.tar.gz zscope
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: build/release/files
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist

  # By default the github-pages environment takes only the default branch, and a release runs on its tag.
  pages:
    if: github.ref == 'refs/heads/main'
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  release:
    if: github.event_name == 'release'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: files
      - name: Attach
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.event.release.tag_name }}
        run: gh release upload "$TAG" files/* --clobber
