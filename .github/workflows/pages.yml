name: Pages

on:
  push:
    branches: [main]
  schedule:
    # In UTC: the night after each weekday in New York, when that day's yields are out.
    - cron: "17 3 * * 2-6"
  workflow_dispatch:
    inputs:
      bundled:
        description: Deploy the bundled yields, without the Treasury's later ones
        type: boolean
        default: false

permissions:
  contents: read

# A deployment under way finishes before the next starts.
concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: actions/cache@v5
        with:
          path: |
            .tools
            ~/.cargo/registry
            target
          key: site-${{ runner.os }}-${{ hashFiles('Cargo.lock', 'scripts/setup') }}
      - run: rustup update stable
      - uses: actions/setup-node@v6
        with:
          node-version: 26
      # With CI set, the tests that need ../shared would fail. That folder is not in the repository, so they are skipped.
      - run: env -u CI scripts/test
        env:
          # Ubuntu lets the packaged Chrome start its sandbox, but not the runner's Chromium.
          CHROMIUM: /usr/bin/google-chrome
      # This comes after the tests, which expect the bundled yields, and changes only this checkout.
      # If it fails, nothing is deployed, so the site never goes back to older data.
      - name: Add the Treasury's later yields
        if: ${{ !inputs.bundled }}
        run: scripts/refresh data/snapshot.parquet
      - run: scripts/build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
