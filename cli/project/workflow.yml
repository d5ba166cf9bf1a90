# Checks every scene in shards, shows the causes of failures on the run's page, and uploads one report.
name: goldenhour
on: [push, pull_request]

# Fill these in. They are not repository variables, since GitHub withholds those from a fork's pull request.
env:
  # The Git URL of goldenhour, and the tag or commit that you approve goldens with.
  GOLDENHOUR_SOURCE: ''
  GOLDENHOUR_REF: HEAD
  # A shell command that builds or installs your engine, such as: npm ci
  ENGINE_SETUP: ''
  # The command that draws one shot, such as: ./engine --level {export} --save {out}
  # With none, goldenhour checks its own pictures of the scenes against their goldens.
  ENGINE: ''
  # More options for check, such as: --profile three, or --baseline
  OPTIONS: ''

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - name: Build the package
        run: |
          git clone -- "${GOLDENHOUR_SOURCE:?set GOLDENHOUR_SOURCE at the top of this workflow}" goldenhour
          git -C goldenhour checkout --detach "$GOLDENHOUR_REF"
          make -C goldenhour deb
      - uses: actions/upload-artifact@v6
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
      - uses: actions/checkout@v5
        with:
          lfs: true
      - uses: actions/download-artifact@v7
        with:
          name: package
      - run: sudo apt-get update && sudo apt-get install -y ./goldenhour_*.deb
      - name: Set up the engine, with Mesa's software drivers
        if: ${{ env.ENGINE != '' }}
        run: sudo apt-get install -y libegl1 libgles2 libgl1-mesa-dri mesa-vulkan-drivers && eval "$ENGINE_SETUP"
      - name: Check this shard
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: eval "set -- $OPTIONS" && goldenhour check scenes/*.json ${ENGINE:+--run "$ENGINE"} --shard "$SHARD" --report shard "$@"
      - uses: actions/upload-artifact@v6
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
      - uses: actions/download-artifact@v7
        with:
          name: package
      - run: sudo apt-get update && sudo apt-get install -y ./goldenhour_*.deb
      - uses: actions/download-artifact@v7
        with:
          pattern: shard-*
          path: shards
      - name: Merge the shards
        run: goldenhour merge shards --report report --junit report/results.xml --markdown summary.md
      - name: Show the summary
        if: ${{ !cancelled() }}
        run: cat summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: report
          path: report
