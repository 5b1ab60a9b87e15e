packages:
  - extensions/*
autoInstallPeers: false
# Each of these ships what it needs, and the host never runs install scripts either.
ignoredBuiltDependencies:
  - "@google/genai"
  - better-sqlite3
  - koffi
  - msgpackr-extract
  - openclaw
  - protobufjs
