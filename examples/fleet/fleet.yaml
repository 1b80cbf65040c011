# A fleet for `fleetline apply -f`. See docs/fleet-files.md.
products:
  shop:
    deprecation_period: P3M
    max_concurrent_upgrades: 20
    pause_after_failures: 3
    versions:
      - version: 1.4.1
        deprecated_since: 2025-11-01
        removal_at: 2035-06-30
      - 1.5.0
    freezes:
      year-end:
        start: 2034-12-20
        end: 2035-01-05
        selector: tier=production
    routing:
      namespace: shop-consoles
      host: admin.example.com
      name: console
      image: "shop/console:{version}"
      port: 8080
    instances:
      acme-dev:
        adopt: true
        version: 1.4.1
        window: always
        auto_minor: true
        labels: {tier: development}
      acme:
        adopt: true
        version: 1.3.2
        window: Sat 02:00-04:00 Europe/Berlin
        follows: [acme-dev]
        soak: P3D
        labels: {tier: production}
        settings: {region: eu}
      globex:
        window: Mon-Fri 22:00-02:00 America/New_York
        placement: {target: directory, confirm: true}
