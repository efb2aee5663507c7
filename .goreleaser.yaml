# goreleaser release --snapshot --clean
version: 2
project_name: liarsbot

builds:
  - env: [CGO_ENABLED=0]
    targets: [linux_amd64, linux_arm64, linux_arm_7, darwin_amd64, darwin_arm64, windows_amd64]
    # Go records the tag, or else the commit. GoReleaser knows neither in a clone with no remote.
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]

archives:
  - name_template: "liarsbot_{{ .Os }}_{{ .Arch }}{{ with .Arm }}v{{ . }}{{ end }}"
    wrap_in_directory: liarsbot
    files: [README.md, .env.example, docs]
    format_overrides:
      - goos: windows
        formats: [zip]

checksum:
  name_template: checksums.txt

release:
  disable: true
