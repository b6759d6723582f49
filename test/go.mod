module warren/test

go 1.26.0

require warren/pkg v0.0.0

require (
	github.com/stretchr/testify v1.12.1 // indirect
	github.com/tidwall/gjson v1.20.6 // indirect
	github.com/tidwall/match v1.1.1 // indirect
	github.com/tidwall/pretty v1.3.0 // indirect
	github.com/tidwall/sjson v1.2.5 // indirect
	go.uber.org/goleak v1.3.0 // indirect
)

replace warren/pkg => ../pkg
