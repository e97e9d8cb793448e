# A job's report with a thousand findings, of which one has markup in every text. Each second one
# is on i686.
.findings[0] as $model
| .findings = [range(1000) as $n | $model
    | .message = "message\($n)" | .cause = "cause\($n)"
    | .targets = [if $n % 2 == 0 then "i686" else "s390x" end]]
| .findings[7] += ({summary, example, hint, source, file, field, cause}
    | map_values("\"'><img src=x onerror=\"document.title='injected'\"></script>\u0001{0}[a](b)"))
