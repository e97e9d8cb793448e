# Save as .github/workflows/wire.yml, and set the repository variable CROSSWIRE_REPOSITORY to a git
# URL of crosswire. The suite is ./crosswire.yaml.
name: wire
on: [push, pull_request]

permissions:
  contents: read

env:
  DEBIAN_FRONTEND: noninteractive

jobs:
  plan:
    runs-on: ubuntu-latest
    container: debian:12
    outputs:
      matrix: ${{ steps.targets.outputs.matrix }}
    steps:
      - uses: actions/checkout@v4
      - name: Install crosswire from source
        env:
          REPOSITORY: ${{ vars.CROSSWIRE_REPOSITORY }}
        run: |
          apt-get update && apt-get install -y git
          git clone --depth 1 "$REPOSITORY" /opt/crosswire
          mkdir package && /opt/crosswire/scripts/build-deb package
          apt-get install -y ./package/*.deb
      - name: List the targets
        id: targets
        run: |
          matrix=$(crosswire targets --matrix)
          echo "matrix=$matrix" >>"$GITHUB_OUTPUT"
      - uses: actions/upload-artifact@v4
        with: {name: package, path: package}

  check:
    needs: plan
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.plan.outputs.matrix) }}
    name: ${{ matrix.target }}
    env:
      NAME: ${{ matrix.name }}
      TARGET: ${{ matrix.target }}
      PACKAGES: ${{ matrix.packages }}
    steps:
      - uses: actions/download-artifact@v4
        with: {name: package, path: /opt/package}
      - name: Install crosswire and the target's tools
        run: |
          apt-get update
          echo "$PACKAGES" | xargs apt-get install -y git ca-certificates /opt/package/*.deb
          git config --global --add safe.directory "$PWD"
      - uses: actions/checkout@v4
        with: {fetch-depth: 0}
      - name: Check this target, also against the last release
        run: |
          mkdir -p reports
          release=$(git describe --tags --abbrev=0 HEAD^ 2>/dev/null || true)
          crosswire check --target "$TARGET" ${release:+"--against=$release"} \
            --report "reports/$NAME.json"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: {name: "report-${{ matrix.name }}", path: reports}

  gate:
    needs: [plan, check]
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: {name: package, path: /opt/package}
      - uses: actions/download-artifact@v4
        with: {pattern: report-*, path: reports, merge-multiple: true}
      - name: Install crosswire
        run: apt-get update && apt-get install -y /opt/package/*.deb
      - name: Give one verdict
        env:
          TARGETS: ${{ join(fromJSON(needs.plan.outputs.matrix).include.*.target) }}
        run: |
          mkdir -p wire
          crosswire merge reports/*.json --target "$TARGETS" --format markdown \
            --report wire/report.html --report wire/report.sarif >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: {name: wire, path: wire}
