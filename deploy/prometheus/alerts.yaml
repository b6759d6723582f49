# For one installation. No rule depends on what its scrape jobs are called.
groups:
  - name: warren
    rules:
      - alert: WarrenProcessDown
        expr: up == 0 and on (job, instance) present_over_time(warren_build_info[7d])
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} does not answer scrapes"
          description: Read the end of its log. One that can't start says why in its last line.

      - alert: WarrenNoRunner
        expr: absent(warren_runs_active)
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: No runner reports, so messages may be going unanswered
          description: Start a runner, or read why it waits in its log. If one is running, check that it has --metrics-listen and is scraped. Messages are kept meanwhile.

      - alert: WarrenRunsWaitForARunner
        expr: max(warren_runs_queued_oldest_seconds) > 30
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A run has waited {{ $value | humanizeDuration }} for a runner
          description: Add runners, or raise --max-runs if they have CPU and memory to spare. Administration > Status shows how full each is.

      - alert: WarrenRunsFail
        expr: |
          sum(increase(warren_runs_ended_total{status="failed"}[15m])) > 5
          and sum(increase(warren_runs_ended_total{status="failed"}[15m])) / sum(increase(warren_runs_ended_total[15m])) > 0.1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: More than a tenth of runs fail
          description: Find the reason under Outcomes on the dashboard. If it starts with model_, test the model under Administration > Models. If it is internal, read the runners' logs.

      - alert: WarrenRunnersDie
        # A runner that replaces a dead one takes over before its first scrape, and so shows no rise.
        expr: |
          sum(increase(warren_run_takeovers_total[15m])) > 0
          or sum(warren_run_takeovers_total and on (job, instance) time() - process_start_time_seconds < 900) > 0
        labels: {severity: warning}
        annotations:
          summary: Runs were taken over from a runner that died or froze
          description: The runs go on. Check whether it ran out of memory or lost the database, and that a runner which is stopped gets more time than its --grace.

      - alert: WarrenRequestsFail
        expr: sum(rate(warren_http_requests_total{code=~"5.."}[5m])) / sum(rate(warren_http_requests_total[5m])) > 0.05
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of requests fail"
          description: Look for "request failed" in the gateways' logs, which names the cause. A 503 is a store or a runner that is out of reach.

      - alert: WarrenModelCallsFail
        expr: |
          sum by (provider) (rate(warren_model_call_duration_seconds_count{outcome=~"model_(unavailable|unauthorized|exhausted)"}[10m]))
          / sum by (provider) (rate(warren_model_call_duration_seconds_count[10m])) > 0.2
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of calls to {{ $labels.provider }} fail"
          description: Test the model under Administration > Models, and check its key and its balance. If the provider is down, make another model the default.

      - alert: WarrenSandboxCannotStart
        expr: warren_sandbox_ready{driver!="none"} == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} can't make sandboxes"
          description: Open Administration > Status, which gives the reason and the fix.

      - alert: WarrenSandboxesFull
        expr: sum(increase(warren_sandboxes_refused_total[15m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Commands are refused because every sandbox is busy
          description: Add sandbox services, or raise --max-sandboxes if there is memory for more.

      - alert: WarrenUpkeepFails
        expr: max(warren_jobs_failing{kind="upkeep"}) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Upkeep such as retention or the totals of usage is failing
          description: Look for "upkeep failed" in the runners' logs, put the cause right, and choose Try again under Administration > Status.

      - alert: WarrenChatsWait
        expr: max by (box) (warren_chat_oldest_seconds) > 900
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A chat's message has been in the {{ $labels.box }} for {{ $value | humanizeDuration }}
          description: Check that a connector is running, and read its log. If a channel is refusing replies, Administration > Status names its agent under Failed jobs.

      - alert: WarrenRepliesFail
        expr: max(warren_jobs_failing{kind="delivery"}) > 0
        labels: {severity: info}
        annotations:
          summary: Replies to a channel were given up or long delayed in the last day
          description: Administration > Status names the agent and its owner, who sees the reason under the agent's Channels.

      - alert: WarrenDatabasePoolFull
        expr: rate(warren_db_wait_seconds_total[5m]) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Queries in {{ $labels.instance }} keep waiting for a connection
          description: If PostgreSQL is idle, raise --database-connections, and if it is busy, give it more CPU or faster disks. On SQLite, move to PostgreSQL.

      - alert: WarrenBusDown
        expr: warren_bus_connected == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has lost NATS, so answers appear only when they are whole"
          description: Start NATS, or check --nats-url. No data is lost, and Warren joins it again by itself.
