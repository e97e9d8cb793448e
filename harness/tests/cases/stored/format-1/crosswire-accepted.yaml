# Findings that do not fail 'crosswire check'. An entry that no longer matches does.
format: 1
accepted:
  - kind: size
    message: status
    field: uptime
    targets: [x86_64, s390x]
    reason: "Kept as a fixture"
