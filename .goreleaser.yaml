# The packages. Each system builds its own: see docs/dev/assets.md.
version: 2
project_name: leapstone

builds:
  - &linux
    id: linux
    binary: leapstone
    skip: '{{ ne .Runtime.Goos "linux" }}'
    targets: [x86_64-unknown-linux-gnu]
    builder: rust
    command: build
    flags: [--release, --locked, --package=leapstone, --config=assets/packaging/profile.toml]
  - { <<: *linux, id: linux-cli, binary: leapstone-cli }

  - &windows
    <<: *linux
    id: windows
    skip: '{{ ne .Runtime.Goos "windows" }}'
    targets: [x86_64-pc-windows-msvc]
    # So that the Visual C++ runtime need not be installed.
    env: [RUSTFLAGS=-Ctarget-feature=+crt-static]
  - { <<: *windows, id: windows-cli, binary: leapstone-cli }

  - &macos
    <<: *linux
    id: macos
    skip: '{{ ne .Runtime.Goos "darwin" }}'
    targets: [aarch64-apple-darwin, x86_64-apple-darwin]
  - { <<: *macos, id: macos-cli, binary: leapstone-cli }

universal_binaries:
  - id: macos
    name_template: Leapstone.app/Contents/MacOS/leapstone
    replace: true
    hooks:
      post:
        - mkdir {{ dir .Path }}/../Resources
        - cp assets/icon/leapstone.icns {{ dir .Path }}/../Resources
        - sh -c "sed s/@VERSION@/{{ .RawVersion }}/ assets/packaging/Info.plist > {{ dir .Path }}/../Info.plist"
        # Unless the bundle is sealed, even ad hoc, macOS calls a download damaged and offers no way to open it.
        - codesign --force --sign - dist/macos_darwin_all/Leapstone.app
  - id: macos-cli
    name_template: leapstone-cli
    replace: true

archives:
  - id: linux
    ids: [linux, linux-cli]
    name_template: leapstone-{{ .Version }}-linux-x86_64
    wrap_in_directory: true
    files:
      - LICENSE-*
      - &third-party { src: assets/third-party.txt, strip_parent: true }
      - { src: assets/packaging/leapstone.desktop, dst: share/applications/leapstone.desktop }
      - { src: assets/packaging/leapstone-mime.xml, dst: share/mime/packages/leapstone.xml }
      - { src: assets/icon/leapstone.svg, dst: share/icons/hicolor/scalable/apps/leapstone.svg }
      - { src: assets/icon/leapstone.png, dst: share/icons/hicolor/256x256/apps/leapstone.png }
  - id: windows
    ids: [windows, windows-cli]
    name_template: leapstone-{{ .Version }}-windows-x86_64
    formats: [zip]
    files: [LICENSE-*, *third-party]
  - id: macos
    ids: [macos, macos-cli]
    name_template: leapstone-{{ .Version }}-macos-universal
    formats: [zip]
    files:
      - LICENSE-*
      - *third-party
      - { src: dist/macos_darwin_all/Leapstone.app/Contents/Info.plist, dst: Leapstone.app/Contents/Info.plist }
      - { src: dist/macos_darwin_all/Leapstone.app/Contents/Resources, dst: Leapstone.app/Contents/Resources }
      - { src: dist/macos_darwin_all/Leapstone.app/Contents/_CodeSignature, dst: Leapstone.app/Contents/_CodeSignature }

nfpms:
  - ids: [linux, linux-cli]
    formats: [deb]
    file_name_template: "{{ .ConventionalFileName }}"
    section: games
    maintainer: The Leapstone developers
    license: MIT OR Apache-2.0
    description: |-
      play checkers and Kōnane against the computer
      Four opponents, a coach, puzzles and a study board for checkers (English
      draughts) and Kōnane (the Hawaiian jumping game). It uses no network.
    # All but the first two are loaded at run time, so no tool can list them from the program.
    dependencies:
      - libc6 (>= 2.36)
      - libgcc-s1
      - libegl1
      - libgl1
      - libgl1-mesa-dri
      - libwayland-client0
      - libwayland-egl1
      - libx11-6
      - libx11-xcb1
      - libxcursor1
      - libxi6
      - libxkbcommon0
      - libxkbcommon-x11-0
    # The system's own Open and Save dialogs, its theme, and its fonts for other scripts.
    recommends: [libdbus-1-3, libfontconfig1, xdg-desktop-portal | zenity]
    contents:
      - { src: assets/packaging/leapstone.desktop, dst: /usr/share/applications/leapstone.desktop }
      - { src: assets/packaging/leapstone-mime.xml, dst: /usr/share/mime/packages/leapstone.xml }
      - { src: assets/icon/leapstone.svg, dst: /usr/share/icons/hicolor/scalable/apps/leapstone.svg }
      - { src: assets/icon/leapstone.png, dst: /usr/share/icons/hicolor/256x256/apps/leapstone.png }
      - { src: LICENSE-MIT, dst: /usr/share/doc/leapstone/copyright }
      - { src: LICENSE-APACHE, dst: /usr/share/doc/leapstone/LICENSE-APACHE }
      - { src: assets/third-party.txt, dst: /usr/share/doc/leapstone/third-party.txt }

snapshot:
  version_template: "{{ .Version }}"

# The release workflow gathers the three systems' packages and publishes them together.
checksum: { disable: true }
changelog: { disable: true }
release: { disable: true }
