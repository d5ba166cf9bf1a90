# Checks every scene against its goldens, in shards, and uploads one report.
#
# Set the repository variable GOLDENHOUR_SOURCE to the Git URL of goldenhour, and GOLDENHOUR_REF to the tag or commit
# that you approve goldens with.
name: goldenhour
on: [push, pull_request]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - name: Build the package
        env:
          SOURCE: ${{ vars.GOLDENHOUR_SOURCE }}
          REF: ${{ vars.GOLDENHOUR_REF }}
        run: |
          git clone -- "${SOURCE:?set the repository variable GOLDENHOUR_SOURCE}" goldenhour
          git -C goldenhour checkout --detach "${REF:-HEAD}"
          make -C goldenhour deb
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: goldenhour/build/*.deb
          retention-days: 1

  check:
    needs: build
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: package
      - run: sudo apt-get update && sudo apt-get install -y ./goldenhour_*.deb
      - name: Check this shard
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: goldenhour check scenes/*.json --shard "$SHARD" --report shard
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard
          retention-days: 1

  report:
    needs: [build, check]
    if: ${{ !cancelled() && needs.build.result == 'success' }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: package
      - run: sudo apt-get update && sudo apt-get install -y ./goldenhour_*.deb
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - name: Merge the shards
        run: goldenhour merge shards --report report --junit report/results.xml --markdown summary.md
      - name: Show the summary
        if: ${{ !cancelled() }}
        run: cat summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: report
