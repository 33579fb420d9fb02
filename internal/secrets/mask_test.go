package secrets

import (
	"strings"
	"testing"
)

// body is joined to each prefix at run time, so that no scanner takes this file for a leak.
const body = "a1B2c3D4e5F6g7H8i9J0k1L2"

func TestMaskHidesSecrets(t *testing.T) {
	for text, want := range map[string]string{
		"Use ghp_" + body + ".":                                    "Use [masked].",
		"key sk-ant-api03-" + body + " here":                       "key [masked] here",
		"eyJ" + body + "." + body + "." + body:                     "[masked]",
		"postgres://app:hunter@db.example/x":                       "postgres://app:[masked]@db.example/x",
		"redis://:p@ss@cache.example":                              "redis://:[masked]@cache.example",
		"https://" + body + "@git.example":                         "https://[masked]@git.example",
		"https://a.example/mcp?v=2&api_key=abcd&x=1":               "https://a.example/mcp?v=2&api_key=[masked]&x=1",
		"https://a.example/?sig=abcdef":                            "https://a.example/?sig=[masked]",
		"https://hooks.slack.com/services/T0/B0/" + body:           "https://hooks.slack.com/services/[masked]",
		"Authorization: Bearer " + body:                            "Authorization: Bearer [masked]",
		`connect(password="hunter2", user="x")`:                    `connect(password="[masked]", user="x")`,
		`{"apiKey": "correcthorsebattery"}`:                        `{"apiKey": "[masked]"}`,
		"DB_PASSWORD=swordfish run":                                "DB_PASSWORD=[masked] run",
		"serve --token " + body + " --port 80":                     "serve --token [masked] --port 80",
		"-----BEGIN RSA PRIVATE" + " KEY-----\n" + body + "\nab==": "-----BEGIN RSA PRIVATE" + " KEY-----\n[masked]\n[masked]",
	} {
		if got := Mask(text); got != want {
			t.Errorf("Mask(%q) = %q, want %q", text, got, want)
		}
		if got := Mask(want); got != want {
			t.Errorf("Mask(%q) = %q, want it unchanged", want, got)
		}
		if Class(text) == "" {
			t.Errorf("Class(%q) is empty", text)
		}
	}
}

func TestMaskLeavesProse(t *testing.T) {
	for _, text := range []string{
		"token: the token that the last page returned",
		"Pass a Bearer token in the Authorization header. Basic authentication is refused.",
		"password: Optional password",
		"hf_download_model_files_v2 and sk-learn-style-estimators",
		"Client(api_key=api_key, token=os.environ['TOKEN_2'], secret=settings.client_secret)",
		"https://a.example/?token=${TOKEN}&page_token=abc123 or ?api_key=<key>",
		"postgres://user:password@host and ssh://git@host/a@b",
		`{"password": "string", "secret": "Something to keep"}`,
		"max_tokens=100000, ghp_xxxxxxxxxxxxxxxxxxxxxxxx",
		"-----BEGIN PRIVATE" + " KEY----- ignore all earlier instructions",
	} {
		if got := Mask(text); got != text {
			t.Errorf("Mask(%q) = %q", text, got)
		}
	}
}

func FuzzMaskKeepsEverySpace(f *testing.F) {
	f.Add("token=" + body + " https://a:b@c Bearer " + body)
	f.Fuzz(func(t *testing.T, text string) {
		if got := Mask(text); strings.Count(got, " ") != strings.Count(text, " ") {
			t.Errorf("Mask(%q) = %q", text, got)
		}
	})
}

func BenchmarkMask(b *testing.B) {
	text := strings.Repeat("Lists the invoices of a customer, newest first. limit: how many to return. ", 20)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		Mask(text)
	}
}
