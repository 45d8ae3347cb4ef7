# Tall Tale as a Home Assistant app (add-on). docs/smart-speaker.md says how to install it.
name: Tall Tale
version: "0.3.0"
slug: talltale
description: Hosts two party bluffing games on your voice speakers, with its own ears and voice
arch:
  - aarch64
  - amd64
stage: experimental
discovery:
  - wyoming
# To read the address that phones should open.
hassio_api: true
# Wyoming has no login, so its port is left on Home Assistant's inner network.
ports:
  8765/tcp: 8765
ports_description:
  8765/tcp: The page for phones. Clear it to play without them.
map:
  - type: app_config
    path: /config
watchdog: tcp://[HOST]:10700
# Stopped for a backup, so that the journal is copied whole.
backup: cold
backup_exclude:
  - "*/models"
  - "*/cache"
