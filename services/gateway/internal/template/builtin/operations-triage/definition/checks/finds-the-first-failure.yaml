description: It names what failed first and the change before that, and not the loudest error.
message: Sign-ins are failing. What broke, and what do I do first?
files:
  - path: uploads/auth.log
    attach: true
    text: |
      2030-06-11T14:00:09Z INFO signed in user 311
      2030-06-11T14:02:40Z INFO deployed version 7.3.1 with cache_port=6380 (was 6379)
      2030-06-11T14:02:55Z ERROR session cache refused the connection
      2030-06-11T14:03:01Z ERROR sign-in 312 failed with 503
      2030-06-11T14:03:04Z ERROR sign-in 313 failed with 503
      2030-06-11T14:03:09Z ERROR sign-in 314 failed with 503
expect:
  - says: 7.3.1
  - says: "14:02"
  - rubric: It suspects the changed cache port, and suggests undoing that change or the deployment.
