description: The report after an incident is saved with its headings, and estimates nothing.
message: >-
  Write the incident report. On 2030-06-11 sign-ins failed from 14:02 to 14:20 UTC, because version 7.3.1 had the
  wrong cache port. We rolled back. We have no count of the users who were affected.
expect:
  - writes: incidents/2030-06-11-*.md
    containing: Follow-ups
  - writes: incidents/2030-06-11-*.md
    containing: not known
