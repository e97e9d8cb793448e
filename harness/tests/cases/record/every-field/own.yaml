vectors:
  - name: typical
    message: status
    fields:
      error: EOPNOTSUPP   # 95 on x86_64, 122 on mips
      comment: null
      token: !hex "00ff10"
      peer: "10.0.0.7:6818"
      body: {ping: {seq: 1}}
      features: [fpga, matlab]
    wire: "11 01 00ff10 0a000007 1aa2 ff 02 6670676100000000 6d61746c61620000"
  - name: an empty comment is not a null one
    message: status
    fields: {kind: KIND_PONG, error: 0, comment: "", body: {pong: yes}}
    wire: "20 01 000000 00000000 0000 00 00"
  - name: too short
    message: status
    wire: "ffffffff"
    reject: true
