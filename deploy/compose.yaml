# One machine's share of an installation: docs/deployment.md. PostgreSQL, Redis and S3 are outside.
name: countersign

x-countersign: &countersign
  image: countersign
  pull_policy: never
  env_file: /etc/countersign/countersign.env
  environment:
    COUNTERSIGN_PROXIES: 172.29.0.0/24
  volumes:
    - &secrets /etc/countersign/secrets:/etc/countersign/secrets:ro
    - &data data:/var/lib/countersign
    - &cache cache:/var/cache/countersign
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits: {core: 0}  # A core dump would hold charts.
  logging: &logging {driver: local}  # Which rotates.

services:
  web:
    <<: *countersign
    build: {context: .., dockerfile: deploy/Dockerfile}
    command: [web, --host, 0.0.0.0]
    scale: 2
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen("http://127.0.0.1:8000/health", timeout=15)
      timeout: 20s
      start_period: 10m  # A first start fetches the embedding model.

  worker:
    <<: *countersign
    command: [worker]
    scale: 2
    stop_grace_period: 60s  # Time to finish its runs. Another worker takes up any that is left.

  nginx:
    image: nginx:1.30-alpine
    depends_on: [web]
    ports: ["80:80", "443:443"]
    configs:
      - {source: upstream, target: /etc/nginx/conf.d/default.conf}
    volumes:
      - ./nginx/countersign.conf:/etc/nginx/conf.d/countersign.conf:ro
      - /etc/countersign/tls:/etc/countersign/tls:ro
    restart: unless-stopped
    logging: *logging

  mllp:
    <<: *countersign
    profiles: [hl7]
    entrypoint: [sh, -c, '$$0 join && exec $$0 "$$@"', /opt/countersign/bin/countersign]
    command: [mllp, --host, 0.0.0.0]
    ports: ["2575:2575"]  # One for each HL7 link.

  backup:
    <<: *countersign
    profiles: [backup]
    command: [backup, /var/backups/countersign/]
    volumes: [*secrets, *data, *cache, /var/backups/countersign:/var/backups/countersign]
    restart: "no"

configs:
  upstream:
    content: |
      upstream countersign {
          zone countersign 64k;
          resolver 127.0.0.11 valid=5s;  # Docker's, since a new container has a new address.
          server web:8000 resolve;
      }

volumes:
  data:
  cache:

networks:
  default:
    ipam:
      config: [{subnet: 172.29.0.0/24}]
