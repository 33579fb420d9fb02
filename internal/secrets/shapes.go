package secrets

import (
	"slices"
	"strings"
)

// tokenPrefixes are the prefixes that issuers put on their credentials. The
// first match wins.
var tokenPrefixes = []struct{ prefix, class string }{
	{"sk-ant-", "anthropic_key"}, {"sk-", "api_key"}, {"gsk_", "groq_key"}, {"xai-", "xai_key"},
	{"pplx-", "perplexity_key"}, {"tvly-", "tavily_key"}, {"hf_", "hugging_face_token"}, {"r8_", "replicate_token"},
	{"ghp_", "github_token"}, {"gho_", "github_token"}, {"ghu_", "github_token"}, {"ghs_", "github_token"},
	{"ghr_", "github_token"}, {"github_pat_", "github_token"}, {"glpat-", "gitlab_token"},
	{"xoxb-", "slack_token"}, {"xoxp-", "slack_token"}, {"xoxa-", "slack_token"}, {"xoxc-", "slack_token"},
	{"xoxd-", "slack_token"}, {"xapp-", "slack_token"},
	{"sk_live_", "stripe_key"}, {"sk_test_", "stripe_key"}, {"rk_live_", "stripe_key"}, {"rk_test_", "stripe_key"},
	{"whsec_", "webhook_secret"}, {"AKIA", "aws_access_key"}, {"ASIA", "aws_access_key"},
	{"AIza", "google_key"}, {"GOCSPX-", "google_client_secret"}, {"npm_", "npm_token"}, {"pypi-", "pypi_token"},
	{"dop_v1_", "digitalocean_token"}, {"shpat_", "shopify_token"}, {"lin_api_", "linear_key"},
	{"ntn_", "notion_token"}, {"sbp_", "supabase_token"}, {"glsa_", "grafana_token"}, {"sntrys_", "sentry_token"},
	{"figd_", "figma_token"}, {"ATATT", "atlassian_token"}, {"dckr_pat_", "docker_token"}, {"eyJ", "json_web_token"},
}

// tokenClass names the issuer of a word that is a token, or is "".
func tokenClass(word string) string {
	if len(word) < 20 {
		return ""
	}
	for _, known := range tokenPrefixes {
		if body, ok := strings.CutPrefix(word, known.prefix); ok && hasTokenBody(body) {
			return known.class
		}
	}
	return ""
}

// hasTokenBody tells a token from a name such as hf_download_model_v2, whose
// parts are short, and from a placeholder.
func hasTokenBody(body string) bool {
	if IsPlaceholder(body) {
		return false
	}
	for part := range strings.FieldsFuncSeq(body, func(r rune) bool { return r == '_' || r == '-' }) {
		if len(part) >= 16 || len(part) >= 10 && looksRandom(part) {
			return true
		}
	}
	return false
}

// Class names the kind of credential that a value holds, or is "" if its shape
// shows none.
func Class(value string) string {
	if Mask(value) == value {
		return ""
	}
	for word := range strings.FieldsFuncSeq(value, func(r rune) bool { return r > 0x7f || !isWordByte(byte(r)) }) {
		if class := tokenClass(word); class != "" {
			return class
		}
	}
	switch {
	case strings.Contains(value, "PRIVATE KEY"):
		return "private_key"
	case strings.Contains(value, "://"):
		return "url_credential"
	case strings.Contains(strings.ToLower(value), "bearer "):
		return "bearer_token"
	}
	return "secret"
}

var (
	secretEndings = []string{
		"token", "secret", "password", "passwd", "passphrase", "credential", "credentials", "authorization", "cookie",
		"apikey", "accesskey", "secretkey", "privatekey", "accountkey", "signingkey", "encryptionkey", "licensekey",
		"masterkey", "servicekey", "rolekey", "appkey", "authkey", "subscriptionkey", "connectionstring",
	}
	secretLastWords = []string{"pass", "pwd", "pat", "auth", "dsn"}
	// harmlessEndings name cursors and counters, not credentials.
	harmlessEndings = []string{"pagetoken", "nexttoken", "continuationtoken", "synctoken", "progresstoken", "maxtoken"}
)

// IsSecretKey reports whether a variable, header or flag of this name holds a credential.
func IsSecretKey(name string) bool {
	var buffer [64]byte
	letters := buffer[:0]
	for _, c := range []byte(name[max(0, len(name)-len(buffer)):]) {
		if isLower(c) || isUpper(c) {
			letters = append(letters, c|0x20)
		}
	}
	endsIn := func(ending string) bool {
		return len(letters) >= len(ending) && string(letters[len(letters)-len(ending):]) == ending
	}
	if slices.ContainsFunc(secretEndings, endsIn) {
		return !slices.ContainsFunc(harmlessEndings, endsIn)
	}
	last := name[strings.LastIndexAny(name, "_-.")+1:]
	return strings.HasSuffix(name, "_KEY") ||
		slices.ContainsFunc(secretLastWords, func(word string) bool { return strings.EqualFold(word, last) })
}

func isSecretQueryKey(name string) bool {
	name = strings.ToLower(name)
	return name == "key" || name == "sig" || strings.HasSuffix(name, "signature")
}

// IsPlaceholder reports whether a value only stands for a secret: a reference
// to a variable, or what an example asks its reader to replace.
func IsPlaceholder(value string) bool {
	if value == "" || strings.IndexByte("<{[*.", value[0]) >= 0 || isReference(value) {
		return true
	}
	lower := strings.ToLower(value)
	return strings.HasPrefix(lower, "your") || strings.Trim(lower, "x-_") == "" ||
		slices.Contains([]string{"true", "false", "null", "none", "string", "password", "pass", "token", "secret"}, lower)
}

// isReference knows ${NAME}, $(command), $NAME and %NAME%.
func isReference(value string) bool {
	if strings.HasPrefix(value, "${") || strings.HasPrefix(value, "$(") {
		return true
	}
	name := strings.TrimSuffix(value[1:], "%")
	return (value[0] == '$' || value[0] == '%') && skip(name, 0, isWordByte) == len(name) && name == strings.ToUpper(name)
}

// looksRandom tells a generated value from a word or an identifier: it has a
// digit, or changes case more often than camel case does.
func looksRandom(value string) bool {
	humps := 0
	for i := range len(value) {
		if isDigit(value[i]) {
			return true
		}
		if i > 0 && isUpper(value[i]) && isLower(value[i-1]) {
			humps++
		}
	}
	return humps >= 3 && humps*4 >= len(value)
}
