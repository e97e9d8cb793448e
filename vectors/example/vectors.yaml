format: 1
vectors:
  - name: idle node
    message: status
    fields: {id: 7, uptime: 0x01020304, cores: 16, state: STATE_IDLE}
    wire: "00000011 0001  00000007 0000000001020304 0010 01"
  - name: two features
    message: job
    fields:
      id: 42
      memory_mib: 4096
      submitted_at: 1700000000
      command: solve
      features: [fpga, matlab]
    wire: |
      00000028 0002
      0000002a 00001000 000000006553f100
      0005 736f6c7665
      02 0004 66706761 0006 6d61746c6162
  - name: unknown state
    message: status
    wire: "00000011 0001  00000007 0000000001020304 0010 09"
    reject: true
  - name: length beyond the frame
    message: status
    wire: "ffffffff"
    reject: true
