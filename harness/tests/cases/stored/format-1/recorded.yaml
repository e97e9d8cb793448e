# Written by 'crosswire record'. It leaves alone every comment, and any vector that you add
# or edit.
format: 1
vectors:
  - name: generated-b57665e3
    message: status
    fields:
      id: 0x01020304
      uptime: 0x01020304
      cores: 258
    wire: |
      01 02 03 04  # id
      01 02 03 04  # uptime
      01 02        # cores
