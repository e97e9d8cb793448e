format: 1
vectors:
  # A comment.
  - name: typical
    message: sample
    fields: &base
      byte: 0xff
      small: -7
      large: 18446744073709551615
      offset: -0x8000000000000000
      letter: "a"
      flag: true
      ratio: -.inf
      total: 1.5e-300
      state: STATE_IDLE
      host: "caf\u00e9"
      token: !hex "00ff10"
      ip: 10.0.0.7
      peer: "[fe80::1%2]:7000"
      steps: [{pair: [1, 2], label: null}, {pair: [3], label: ""}]
      limit: 7
      pong: 1
    wire: |
      00 00 00 07  # id
      0x01:02

  - {message: sample, fields: {<<: *base, token: [1, 2], peer: "unix:x"}}
  - message: sample
    wire: [ff, "0a"]
    reject: true
