# What a file is, by globs over its lower-case name, or over the end of its path.

# These do nothing at run time.
documents: ["*.md", "*.mdx", "*.rst", "*.adoc", "*.png", "*.jpg", "*.jpeg", "*.gif", "*.svg", "*.ico", "*.webp", "*.pdf",
  "*.snap", "license*", "licence*", notice, authors, .gitignore, .editorconfig, .prettierrc*, .prettierignore,
  .ds_store]
# These are only named: a program wrote them, or any value may be a secret.
generated: ["*.lock", "*.lockb", "*-lock.*", "*.sum", "*.min.*", "*.map", "*.env*"]
# These say how a program is packed and started. They are shown as code is, but for the values of variables.
recipes: ["dockerfile*", "*.dockerfile", "containerfile*", "compose*.y*ml", "docker-compose*.y*ml", procfile,
  package.json, pyproject.toml, "requirements*.txt", setup.cfg, go.mod, cargo.toml, pom.xml, "build.gradle*", "*.csproj",
  gemfile, composer.json, makefile]
# So are these, which only build and test it.
workflows: [".github/workflows/*.y*ml", action.y*ml, .gitlab-ci.yml, .circleci/config.yml]
# These are shown as code is.
scripts: ["*.sh", "*.bash", "*.zsh", "*.ps1", "*.cmd", "*.bat", "*.rb", "*.php", "*.swift", "*.md", "*.mdc"]

# Keys whose value only labels a setting.
labels: [name, version, type, mode, defaultmode, description, displayname]
# Values that are no secret.
plain: ["true", "false", "null", "yes", "no", "on", "off", npx, uvx, uv, bunx, pipx, node, python, python3, deno, docker,
  podman, cargo, go, dotnet, java, bash, sh, run, exec, serve, start, stdio, http, sse, streamable-http, localhost,
  trace, debug, info, warn, warning, error, read, write, all, none, allow, deny, ask, always, never, auto,
  production, development, latest, command]

# Expressions for code that turns a protection off, in any case. Such a line is always shown.
loosening: [insecure, 'skip_?(tls_?|ssl_?)?verif', 'verify\W{0,4}false', 'reject_?unauthorized\W{0,4}(false|0)',
  cert_none, unverified, 'shell\W{0,4}true', dangerous, 'allow_?(all|any)', 'origins?\W{1,5}\*', '0\.0\.0\.0',
  'no-sandbox', privileged, bypass, 'auto_?approve']
