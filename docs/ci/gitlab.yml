# Add to .gitlab-ci.yml, and set the CI/CD variable CROSSWIRE_REPOSITORY to a git URL of crosswire.
# The suite is ./crosswire.yaml. Give it a `targets` list, and copy that to `matrix`. The gate fails if a listed
# target has no report; without the list, it cannot tell that a job is missing.
.wire:
  image: debian:12
  variables:
    DEBIAN_FRONTEND: noninteractive
    GIT_DEPTH: "0"
  before_script:
    - apt-get update && apt-get install -y git ./package/*.deb
    - git config --global --add safe.directory "$PWD"

wire-package:
  extends: .wire
  before_script:
    - apt-get update && apt-get install -y git
  script:
    - git clone --depth 1 "$CROSSWIRE_REPOSITORY" /opt/crosswire
    - mkdir package && /opt/crosswire/scripts/build-deb package
  artifacts:
    paths: [package]

wire-check:
  extends: .wire
  needs: [wire-package]
  parallel:
    matrix:
      - TARGET: [i686, armhf, armhf-time64, mips, s390x]
  script:
    - apt-get install -y $(crosswire targets --target "$TARGET" --packages)
    - mkdir -p reports
    - release=$(git describe --tags --abbrev=0 HEAD^ 2>/dev/null || true)
    - crosswire check --target "$TARGET" ${release:+"--against=$release"} --report "reports/$TARGET.json"
  artifacts:
    when: always
    paths: [reports]

wire-gate:
  extends: .wire
  needs: [wire-package, wire-check]
  when: always
  script:
    - mkdir -p wire
    - crosswire merge reports/*.json --suite . --report wire/report.html --report wire/junit.xml
  artifacts:
    when: always
    paths: [wire]
    reports:
      junit: wire/junit.xml
