global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yaml]

# Docker's DNS lists a service's containers.
scrape_configs:
  - job_name: warren-gateway
    dns_sd_configs: [{ names: [gateway], type: A, port: 9464 }]
  - job_name: warren-runner
    dns_sd_configs: [{ names: [runner], type: A, port: 9464 }]
  - job_name: warren-sandbox
    dns_sd_configs: [{ names: [sandbox], type: A, port: 9464 }]
  - job_name: warren-connector
    dns_sd_configs: [{ names: [connector], type: A, port: 9464 }]
