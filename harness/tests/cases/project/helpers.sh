# shellcheck shell=sh
# For cases that start from this folder's protocol.

copy_project() {
    cp "$SOURCE"/harness/tests/cases/project/*.[ch] "$SOURCE"/harness/tests/cases/project/*.yaml .
}

commit() {
    [ -d .git ] || git init -q
    git add -- *.[ch] ./*.yaml
    git -c user.name=test -c user.email=test@localhost commit -qm "$1"
}

# exits STATUS COMMAND...: its output goes to the file `log`, and is shown too.
exits() {
    expected=$1
    shift
    status=0
    "$@" >log 2>&1 || status=$?
    cat log
    [ "$status" = "$expected" ] || { echo "exit status $status, not $expected: $*"; return 1; }
}

# said TEXT: the last command under `exits` printed it.
said() {
    grep -qF -- "$1" log || { echo "not in the output: $1"; return 1; }
}
