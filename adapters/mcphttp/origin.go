package mcphttp

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// ownHost reports whether a request names this server in a way that a web page
// cannot arrange by pointing its own domain here.
func (h *Handler) ownHost(r *http.Request) bool {
	name := (&url.URL{Host: r.Host}).Hostname()
	if strings.EqualFold(name, "localhost") || h.public.Host != "" && strings.EqualFold(name, h.public.Hostname()) {
		return true
	}
	_, err := netip.ParseAddr(name)
	return err == nil
}

// hostAllowed lets any name pass where the server cannot know its own: on the
// network and without a public URL.
func (h *Handler) hostAllowed(r *http.Request) bool {
	local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return h.ownHost(r) || h.public.Host == "" && (local == nil || !local.IP.IsLoopback())
}

// checkOrigin refuses a browser's request from a foreign page, and answers the
// preflight of a trusted one.
func (h *Handler) checkOrigin(w http.ResponseWriter, r *http.Request) (answered bool, _ *refusal) {
	origin := r.Header.Get("Origin")
	if origin == "" {
		return false, nil
	}
	is := func(other string) bool { return other == "*" || strings.EqualFold(origin, other) }
	own := h.ownHost(r) && (is(h.origin(r)) || is(requestOrigin(r)))
	if !own && !slices.ContainsFunc(h.options.TrustedOrigins, is) {
		return false, refusef(http.StatusForbidden, "Pages from %.100q may not call this server. "+
			"Its operator can list the origin in GITLAB_MCP_TRUSTED_ORIGINS.", origin)
	}
	w.Header().Add("Vary", "Origin")
	w.Header().Set("Access-Control-Expose-Headers", "Mcp-Session-Id, WWW-Authenticate, Retry-After")
	return allowOrigin(w, r, origin, "GET, POST, DELETE"), nil
}

// allowOrigin reports whether the request was a preflight, which it answers.
func allowOrigin(w http.ResponseWriter, r *http.Request, origin, methods string) bool {
	w.Header().Set("Access-Control-Allow-Origin", origin)
	if r.Method != http.MethodOptions {
		return false
	}
	w.Header().Set("Access-Control-Allow-Methods", methods)
	w.Header()["Access-Control-Allow-Headers"] = r.Header.Values("Access-Control-Request-Headers")
	w.Header().Set("Access-Control-Max-Age", "3600")
	w.WriteHeader(http.StatusNoContent)
	return true
}

// origin is the scheme and host at which clients reach the server.
func (h *Handler) origin(r *http.Request) string {
	if h.public.Host != "" {
		return h.public.Scheme + "://" + h.public.Host
	}
	return requestOrigin(r)
}

func requestOrigin(r *http.Request) string {
	if r.TLS != nil {
		return "https://" + r.Host
	}
	return "http://" + r.Host
}

// clientAddress is who to blame for a bad token. It follows the proxies' header
// from the right for as long as the sender is trusted, since a client writes
// the left as it likes. An IPv6 client holds a whole /64.
func (h *Handler) clientAddress(r *http.Request) netip.Prefix {
	address := parseAddress(r.RemoteAddr)
	_, trusted := r.Context().Value(http.LocalAddrContextKey).(*net.UnixAddr)
	hops := strings.Split(strings.Join(r.Header.Values(h.options.ProxyHeader), ","), ",")
	for _, hop := range slices.Backward(hops) {
		trusted = trusted || h.isProxy(address)
		named := parseAddress(hop)
		if !trusted || !named.IsValid() {
			break
		}
		address, trusted = named, false
	}
	prefix, _ := address.Prefix(min(address.BitLen(), 64))
	return prefix
}

func (h *Handler) isProxy(address netip.Addr) bool {
	return slices.ContainsFunc(h.options.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(address) })
}

// parseAddress takes an address with or without a port, or an element of a
// Forwarded header. It returns the zero address for anything else.
func parseAddress(text string) netip.Addr {
	if _, value, ok := strings.Cut(strings.ToLower(text), "for="); ok {
		text, _, _ = strings.Cut(value, ";")
	}
	text = strings.Trim(text, "\" \t")
	if host, _, err := net.SplitHostPort(text); err == nil {
		text = host
	}
	address, _ := netip.ParseAddr(strings.Trim(text, "[]"))
	return address.Unmap().WithZone("")
}
