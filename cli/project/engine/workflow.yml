# Runs the game's tests with no GPU. The run's page shows the cause of each failure, and has the reports to download.
name: goldenhour
on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          lfs: true
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci
      - run: npx playwright install --with-deps chromium
      - name: Test the game
        run: npx playwright test --update-snapshots=none
      - uses: actions/upload-artifact@v6
        if: ${{ failure() }}
        with:
          name: reports
          path: test-results
