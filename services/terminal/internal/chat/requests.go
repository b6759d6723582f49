package chat

import "context"

// requests are made one after another, in the background.
type requests struct {
	ctx     context.Context
	pending int
	// ended gives what the owner is to do about each, by way of settle.
	ended chan func()
	last  chan struct{}
}

func newRequests(ctx context.Context) *requests {
	r := &requests{ctx: ctx, ended: make(chan func()), last: make(chan struct{})}
	close(r.last)
	return r
}

// do queues a request, which must leave the owner's state to the function that it returns.
func (r *requests) do(request func(context.Context) (then func())) {
	previous, done := r.last, make(chan struct{})
	r.last = done
	r.pending++
	go func() {
		defer close(done)
		<-previous
		select {
		case r.ended <- request(r.ctx):
		case <-r.ctx.Done():
		}
	}()
}

func (r *requests) settle(then func()) {
	r.pending--
	then()
}
