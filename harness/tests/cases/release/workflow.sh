# shellcheck shell=sh
# Runs the commands of the workflow files in docs/ci/ as their services would, less those that
# install packages.

# github_job NAME: the job's `run` blocks.
github_job() {
    awk -v job="  $1:" '
        /^  [a-z]+:$/ { inside = $0 == job }
        /^      - / { installs = /name: Install/ }
        !/^          / { copying = 0 }
        copying { print }
        inside && !installs && /^        run: \|$/ { copying = 1 }
    ' "$SOURCE/docs/ci/github.yml"
}

gitlab_job() {
    awk -v job="$1:" '
        /^[^ ]/ { inside = $0 == job }
        !/^    - / { copying = inside && /^  script:$/ }
        copying && sub(/^    - /, "") && !/^apt-get/ { print }
    ' "$SOURCE/docs/ci/gitlab.yml"
}

# The status is the gate's, and `statuses` lists each job's.
github() {
    export GITHUB_ACTIONS=true GITHUB_OUTPUT="$PWD/output" GITHUB_STEP_SUMMARY="$PWD/summary.md"
    rm -rf reports wire output summary.md statuses
    sh -ec "$(github_job plan)" || return
    for target in $(sed 's/^matrix=//' output | jq -r '.include[].target'); do
        NAME=$target TARGET=$target sh -ec "$(github_job check)" && job=0 || job=$?
        printf '%s=%s ' "$target" "$job" >>statuses
    done
    TARGETS=$(sed 's/^matrix=//' output | jq -r '[.include[].target] | join(",")') \
        sh -ec "$(github_job gate)"
}

gitlab() {
    rm -rf reports wire
    for target; do
        TARGET=$target sh -ec "$(gitlab_job wire-check)" || true
    done
    sh -ec "$(gitlab_job wire-gate)"
}
