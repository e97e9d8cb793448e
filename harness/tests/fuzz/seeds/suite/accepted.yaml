accepted:
  - {kind: size, message: status, field: uptime, targets: [armhf@v1], reason: "é # x"}
