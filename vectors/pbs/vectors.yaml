# The encodings follow those of TORQUE 2.5's routines. Each stands as text above its bytes.
format: 1
vectors:
  - name: a node with three properties
    message: node_status
    fields: {name: ada746-6, state: free, properties: [fpga, matlab, amd275], ncpus: 4}
    # +2+1+0+0+6+1+3+8ada746-6+32+11+5state+0+4free+02+302+10properties+02+18fpga,matlab,amd27
    # 5+02+282+19resources_available+1+5ncpus+14+0
    wire: |
      2b322b312b302b302b362b312b332b386164613734362d362b33322b31312b3573746174652b302b34667265
      652b30322b3330322b313070726f706572746965732b30322b3138667067612c6d61746c61622c616d643237
      352b30322b3238322b31397265736f75726365735f617661696c61626c652b312b356e637075732b31342b30
  - name: status of all nodes
    message: status_request
    fields: {user: root, node: ""}
    # +2+12+58+4root+0+0+0
    wire: "2b322b31322b35382b34726f6f742b302b302b30"
  - name: disconnect
    message: disconnect
    fields: {user: root}
    # +2+12+59+4root
    wire: "2b322b31322b35392b34726f6f74"
  - name: unknown job
    message: text_reply
    fields: {code: 15001, auxiliary: 0, text: Unknown Job Id}
    # +2+15+15001+0+72+14Unknown Job Id
    wire: "2b322b31352b31353030312b302b37322b3134556e6b6e6f776e204a6f62204964"
  - name: a count of a count, and a negative number
    message: text_reply
    fields: {code: 2147483647, auxiliary: -7, text: ""}
    # +2+1210+2147483647-7+7+0
    wire: "2b322b313231302b323134373438333634372d372b372b30"
  - name: a count with a leading zero
    message: text_reply
    reject: true
    # +2+102+10+0+7+0
    wire: "2b322b3130322b31302b302b372b30"
  - name: a letter among digits
    message: text_reply
    reject: true
    # +2+12+1x+0+7+0
    wire: "2b322b31322b31782b302b372b30"
  - name: fewer digits than counted
    message: text_reply
    reject: true
    # +2+13+12+0+7+0
    wire: "2b322b31332b31322b302b372b30"
  - name: a negative length
    message: disconnect
    reject: true
    # +2+12+59-1x
    wire: "2b322b31322b35392d3178"
