# Sums Meson's testlog.json, which has a line for each program. One that uses check counts as
# the tests in it.
{
    bad = $0 !~ /"result": "(OK|SKIP)"/
    if (match($0, /Checks: [0-9]+, Failures: [0-9]+, Errors: [0-9]+/)) {
        split(substr($0, RSTART, RLENGTH), number, /[^0-9]+/)
        faults = number[3] + number[4]
        skips = gsub(/skipped: /, "")
        passed += number[2] - faults - skips
        skipped += skips
        failed += faults > 0 ? faults : bad
    } else if ($0 ~ /"result": "SKIP"/) {
        skipped++
    } else {
        passed += !bad
        failed += bad
    }
}
END { printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped }
