module warren/services

go 1.26.0

require warren/pkg v0.0.0

replace warren/pkg => ../pkg
