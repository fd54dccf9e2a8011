package rest

import (
	"cmp"
	"fmt"
	"net/http"
)

// HTTPClient reaches the instance outside its API, as OAuth must, with the
// operator's certificates, proxy and extra headers. It adds no token, follows no
// redirect and refuses any other origin.
func (i *Instance) HTTPClient() *http.Client {
	return &http.Client{
		Transport:     ownOrigin{i},
		Timeout:       i.options.Timeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

type ownOrigin struct{ *Instance }

func (o ownOrigin) RoundTrip(request *http.Request) (*http.Response, error) {
	if !o.isOwn(request.URL) {
		return nil, fmt.Errorf("%s is not the GitLab at %s", request.URL.Host, o.base.Host)
	}
	request = request.Clone(request.Context())
	request.Header.Set("User-Agent", cmp.Or(o.options.UserAgent, "gitlab-mcp-server"))
	for name, values := range o.options.Header {
		if request.Header.Get(name) == "" {
			request.Header[http.CanonicalHeaderKey(name)] = values
		}
	}
	return o.api.HTTPClient().Transport.RoundTrip(request)
}
