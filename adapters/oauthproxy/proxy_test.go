package oauthproxy_test

import (
	"encoding/base64"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/adapters/oauthproxy"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/oauthgitlab"
)

const invalidGrant = `"error":"invalid_grant"`

func TestSignInRefreshAndRevoke(t *testing.T) {
	inWorld(t, func(w *world) {
		w.get(serverURL+"/.well-known/oauth-authorization-server").
			expect(200, `"issuer":"`+serverURL+`"`, `"code_challenge_methods_supported":["S256"]`, "Allow-Origin: *")
		back := w.get(w.callbackURL()).expect(303, "Location: "+redirectURI+"&code=")
		if back.returned("state") != "a&b" || back.returned("iss") != serverURL {
			w.Errorf("the client is sent to %s", back.location())
		}
		first := w.redeem(back.returned("code")).expect(200, `"expires_in":7200`, `"scope":"api"`, "no-store").json()
		w.expectOpens(true, first.Str("access_token"))
		time.Sleep(2 * time.Hour)
		w.expectOpens(false, first.Str("access_token"))

		second := w.refresh(first).expect(200).json()
		w.expectOpens(true, second.Str("access_token"))
		w.refresh(first).expect(400, invalidGrant)
		w.post("/oauth/revoke", url.Values{"token": {"unknown"}}).expect(200)
		w.post("/oauth/revoke", url.Values{"token": {second.Str("access_token")}}).expect(200)
		w.refresh(second).expect(400, invalidGrant)
	})
}

func TestAChangedRedirectIsRefused(t *testing.T) {
	inWorld(t, func(w *world) {
		for _, other := range []string{
			"https://assistant.example.org/callback", redirectURI + "&x", "https://assistant.example.org/",
			"https://assistant.example.org:8443/callback?from=mcp", "https://ASSISTANT.example.org/callback?from=mcp",
			"https://assistant.example.org.example.net/callback?from=mcp", "javascript:alert(1)",
		} {
			w.ask("redirect_uri="+other).expect(400, "did not register")
		}
		code := w.code()
		w.redeem(code, "redirect_uri="+redirectURI+"&x").expect(400, invalidGrant)
		w.redeem(code).expect(200)
	})
}

func TestOnlyTheLoopbackIPsPortMayChange(t *testing.T) {
	inWorld(t, func(w *world) {
		registered := w.register("", "http://127.0.0.1:33418/cb", "http://[::1]/cb", "http://localhost:1/cb")
		w.clientID = registered.json().Str("client_id")
		for redirect, status := range map[string]int{
			"http://127.0.0.1:5/cb": 200, "http://[::1]:5/cb": 200, "http://localhost:1/cb": 200,
			"http://127.0.0.1:5/other": 400, "http://127.0.0.2:33418/cb": 400, "http://localhost:5/cb": 400, "": 400,
		} {
			w.ask("redirect_uri=" + redirect).expect(status)
		}
		code := w.code("redirect_uri=http://127.0.0.1:5/cb")
		w.redeem(code, "redirect_uri=http://127.0.0.1:33418/cb").expect(400, invalidGrant)
	})
}

func TestAWrongVerifierIsRefusedAndSpendsNothing(t *testing.T) {
	inWorld(t, func(w *world) {
		w.ask("code_challenge_method=plain").expect(400, "S256")
		w.ask("code_challenge=").expect(400, "S256")
		code := w.code()
		w.redeem(code, "code_verifier="+verifier+"x").expect(400, invalidGrant)
		w.redeem(code, "code_verifier=").expect(400, invalidGrant)
		w.redeem(code).expect(200)
	})
}

func TestAReplayedCodeIsRefusedByAReplicaThatNeverSawIt(t *testing.T) {
	inWorld(t, func(w *world) {
		code := w.code()
		w.redeem(code).expect(200)
		w.redeem(code).expect(400, invalidGrant, "used already")
	})
}

func TestAnotherClientsCodeAndRefreshTokenAreRefused(t *testing.T) {
	inWorld(t, func(w *world) {
		twin := "client_id=" + w.register("Assistant", redirectURI).json().Str("client_id")
		w.redeem(w.code(), twin).expect(400, invalidGrant)
		w.refresh(w.signIn(), twin).expect(400, invalidGrant)
	})
}

func TestAnotherServersTokenIsRefused(t *testing.T) {
	for name, change := range map[string]func(*oauthproxy.Options){
		"another key":     func(o *oauthproxy.Options) { o.Key = secondKey },
		"another address": func(o *oauthproxy.Options) { o.PublicURL = serverURL + "/other" },
		"another GitLab":  func(o *oauthproxy.Options) { o.GitLabURL = "https://gitlab.example.net" },
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(w *world) {
				tokens, code := w.signIn(), w.code()
				change(&w.options)
				w.expectOpens(false, tokens.Str("access_token"))
				w.refresh(tokens).expect(400, invalidGrant)
				w.redeem(code).expect(400, invalidGrant)
			})
		})
	}
	inWorld(t, func(w *world) {
		w.ask("resource=https://other.example.com/mcp").expect(400, "invalid_target")
		w.redeem(w.code(), "resource="+serverURL+"/other").expect(400, "invalid_target")
		w.redeem(w.code(), "resource=HTTPS://MCP.example.com/").expect(200)
		w.expectOpens(false, w.signIn().Str("refresh_token"))
		w.expectOpens(false, w.code())
		w.expectOpens(false, w.gitlab.Token(oauthgitlab.ClientID, "api"))
	})
}

func TestACallbackInABrowserThatGaveNoConsentIsRefused(t *testing.T) {
	inWorld(t, func(w *world) {
		callback, consenting := w.callbackURL(), w.browser
		w.newBrowser()
		w.get(callback).expect(403, "did not allow")
		w.callbackURL() // Consent to another sign-in is none to this one.
		w.get(callback).expect(403, "did not allow")

		w.browser = consenting
		w.get(callback).expect(303, "code=")
		w.get(callback).expect(403, "finished it already")
		unanswered := formField.FindStringSubmatch(w.ask().body)[1]
		w.get(serverURL+"/oauth/callback?code=1&state="+unanswered).expect(400, "did not begin here")
	})
}

func TestAConsentCannotBePostedFromElsewhere(t *testing.T) {
	inWorld(t, func(w *world) {
		page := w.ask().expect(200, "frame-ancestors 'none'", "X-Frame-Options: DENY",
			"Set-Cookie: __Host-", "HttpOnly; Secure; SameSite=Lax")
		w.newBrowser()
		w.press("allow", page).expect(403)
		w.ask()
		w.press("allow", page).expect(403)
	})
}

func TestTwoTabsSignInTogether(t *testing.T) {
	inWorld(t, func(w *world) {
		first, second := w.ask(), w.ask()
		for _, atGitLab := range []answer{w.press("allow", first), w.press("allow", second)} {
			w.redeem(w.get(w.get(atGitLab.location()).location()).returned("code")).expect(200)
		}
	})
}

func TestARefusalReachesTheClient(t *testing.T) {
	inWorld(t, func(w *world) {
		w.press("deny", w.ask()).expect(303, redirectURI+"&error=access_denied&iss=", "state=a%26b")
		w.get(w.callbackURL()+"&error=access_denied").expect(303, redirectURI+"&error=access_denied")
		w.get(w.callbackURL()+"&error=invalid_scope").expect(303, "error=server_error", "scope+api")
	})
}

func TestEachStepExpires(t *testing.T) {
	inWorld(t, func(w *world) {
		code := w.code()
		time.Sleep(2 * time.Minute)
		w.redeem(code).expect(400, invalidGrant)
		page, callback := w.ask(), w.callbackURL()
		time.Sleep(9 * time.Minute)
		w.ask() // This renews the browser's cookie, and not the earlier form.
		time.Sleep(time.Minute)
		w.press("allow", page).expect(403, "expired")
		w.get(callback).expect(400, "expired")
	})
}

func TestRotatingTheKeySignsNobodyOut(t *testing.T) {
	inWorld(t, func(w *world) {
		active, absent := w.signIn(), w.signIn()
		w.options.Key, w.options.FallbackKeys = secondKey, []string{firstKey}
		w.expectOpens(true, active.Str("access_token"))
		active = w.refresh(active).expect(200).json()

		w.options.FallbackKeys = nil
		w.expectOpens(true, active.Str("access_token"))
		w.refresh(active).expect(200)
		w.refresh(absent).expect(400, invalidGrant)
		w.signIn() // The registration outlives the key.
	})
}

func TestAnOutageOrAWrongSecretSignsNobodyOut(t *testing.T) {
	inWorld(t, func(w *world) {
		tokens := w.signIn()
		w.gitlab.SetDown(true)
		w.refresh(tokens).expect(503, "temporarily_unavailable")
		w.gitlab.SetDown(false)
		w.options.ClientSecret += "x"
		w.refresh(tokens).expect(503, "temporarily_unavailable")
		if !strings.Contains(w.log.String(), "GITLAB_MCP_OAUTH_CLIENT_SECRET") {
			w.Errorf("the log is: %s", &w.log)
		}
		w.options.ClientSecret = oauthgitlab.ClientSecret
		w.refresh(tokens).expect(200)
	})
}

func TestScopes(t *testing.T) {
	for _, test := range []struct {
		readOnly       bool
		asked, granted string
	}{
		{false, "", "api"}, {false, "read_api offline_access", "read_api"}, {false, "read_api api", "api"},
		{false, "sudo", "api"}, {true, "api", "read_api"},
	} {
		inWorld(t, func(w *world) {
			w.options.ReadOnly = test.readOnly
			page := w.ask("scope="+test.asked).expect(200, "with the scope "+test.granted+"<")
			atGitLab, toClient := w.press("allow", page).returned("scope"), w.signIn("scope="+test.asked).Str("scope")
			if atGitLab != test.granted || toClient != test.granted {
				w.Errorf("%+v: GitLab is asked for %q, and the client is told %q", test, atGitLab, toClient)
			}
		})
	}
}

func TestRegistration(t *testing.T) {
	inWorld(t, func(w *world) {
		for _, redirect := range []string{
			"http://assistant.example.org/", "javascript:alert(1)", "editor://callback", "https:///callback",
			"https://gitlab.example.com@example.net/", `https://example.net\.example.com/`, "https://example.net/#x",
			"https://ex\u0430mple.com/", "https://ex%D0%B0mple.com/", "http://localhost.example.net/",
			"https://example.net/" + strings.Repeat("x", 500),
		} {
			w.register("Assistant", redirect).expect(400, "invalid_redirect_uri")
			madeUp := base64.RawURLEncoding.EncodeToString([]byte(`{"r":["` + redirect + `"]}`))
			w.ask("client_id="+madeUp, "redirect_uri="+redirect).expect(400, "invalid_client")
		}
		w.register("A\u202eb\n c", "editor://callback", redirectURI).
			expect(201, `"client_name":"A b c"`, `"redirect_uris":["`+redirectURI+`"]`, `_auth_method":"none"`)
		marked := w.register("{form}", redirectURI).json().Str("client_id")
		w.ask("client_id="+marked).expect(200, ">{form}<")
		w.register(strings.Repeat("x", 40<<10), redirectURI).expect(400, "32 KiB")
		w.get(serverURL+"/oauth/register").expect(405, "Allow: POST")
	})
}

func TestUnsafeOptionsAreRefused(t *testing.T) {
	for want, change := range map[string]func(*oauthproxy.Options){
		"HTTPS":     func(o *oauthproxy.Options) { o.PublicURL = "http://mcp.example.com" },
		"32 random": func(o *oauthproxy.Options) { o.Key = "short" },
		"fallbacks": func(o *oauthproxy.Options) { o.FallbackKeys = []string{""} },
		"secret":    func(o *oauthproxy.Options) { o.ClientSecret = "" },
	} {
		options := newWorld(t).options
		change(&options)
		if _, err := oauthproxy.New(options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// FuzzConsentPage holds that no registration adds markup to the page, and that
// a denial goes to the very address that was registered.
func FuzzConsentPage(f *testing.F) {
	f.Add(`</bdi><script>alert(1)</script>`, redirectURI)
	f.Add("\u202e\xff", `https://example.net/"><img>`)
	f.Add("", "HTTP://[::1]:80")
	w := newWorld(f)
	tags := strings.Count(w.ask().body, "<")
	f.Fuzz(func(t *testing.T, name, redirect string) {
		w := newWorld(t)
		registered := w.register(name, redirect)
		if registered.status != 201 {
			return
		}
		page := w.ask("client_id="+registered.json().Str("client_id"), "redirect_uri="+redirect)
		if strings.Count(page.body, "<") != tags || !strings.HasPrefix(w.press("deny", page).location(), redirect) {
			t.Errorf("the page is:\n%s", page.body)
		}
	})
}

// FuzzMadeUpValues holds that nothing passes for a sealed value, and that no
// client ID breaks the page.
func FuzzMadeUpValues(f *testing.F) {
	for _, seed := range []string{"", "AAAA", "bnVsbA", "eyJyIjpbImh0dHA6Ly9bOjoxXSJdfQ", strings.Repeat("A", 38)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		w := newWorld(t)
		w.expectOpens(false, text)
		w.redeem(text).expect(400)
		w.refresh("{}", "refresh_token="+text).expect(400)
		w.get(serverURL + "/oauth/callback?code=1&state=" + url.QueryEscape(text)).expect(400)
		w.post("/oauth/authorize", url.Values{"form": {text}, "answer": {"allow"}}).expect(403)
		if page := w.ask("client_id="+text, "redirect_uri="); page.status != 200 {
			page.expect(400)
		}
	})
}
