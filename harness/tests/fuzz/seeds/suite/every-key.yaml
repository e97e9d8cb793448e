format: 1
codec:
  sources: ["${build}a.c"]
  include: []
  cflags: -DA '-DB=1 2'
  libs: [-lm]
  pkg-config: [a]
  packages: [a]
  source-packages: [a]
  environment: {A: b}
  compiler: clang
  build: make
  runners: r
  isolate: true
targets: [x86_64, all]
reference: armhf
traffic:
  - &first
    tcp: [7000, 60001-60100]
    length: {offset: 0, size: 4, order: big, add: -4, mask: 0x7fffffff, unit: 2, last: 0x80000000}
    id: {offset: 4, size: 2, order: little}
    ignore: [1, 0b10]
  - {<<: *first, udp: 53}
  - {delimiter: !hex "0d:0a"}
  - {size: 8}
  - {frame: decoder}
wire: native
vectors: ["*.yaml"]
captures: a.pcap
accepted: a.yaml
timeout: 5
