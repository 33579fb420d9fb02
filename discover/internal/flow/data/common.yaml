# What holds in every language. docs/flows.md describes the format.
# Names match in any letter case, with or without underscores.

# Each wording completes "the parameter is …". "%" is the operand.
checks:
  equals: {holds: required to equal %, fails: refused if it equals %}
  member: {holds: required to be one of %, fails: refused if it is one of %, unknown: the values in a list}
  contains: {holds: required to contain %, fails: refused if it contains %, reversed: member}
  prefix: {holds: required to start with %, fails: refused if it starts with %, path: kept inside %}
  suffix: {holds: required to end with %, fails: refused if it ends with %}
  inside: {holds: kept inside %, fails: kept out of %, path: kept inside %, for: path command option}
  pattern: {holds: required to match %, fails: refused if it matches %}
  absolute: {holds: required to be an absolute path, fails: refused if it is an absolute path, for: path}
  local: {holds: required to be a local path, fails: refused if it is a local path}
  link: {holds: required to be a link, fails: refused if it is a link, for: path}
  characters: {holds: limited to a class of characters, fails: refused if it has a class of characters}
  private: {holds: required to be a private address, fails: refused if it is a private address, for: url}
  public: {holds: required to be a public address, fails: refused if it is a public address, for: url}
  valid: {holds: required to pass a library's validator, fails: refused by a library's validator}
  replace: {holds: rewritten where it has %}
  shell: {holds: quoted for the shell, for: command code}
  statement: {holds: quoted for the statement, for: sql}
  encoded: {holds: percent-encoded}
  data: {holds: written as a quoted string, for: command code sql}
  name: {holds: cut to a file's name, for: path}
  links: {holds: resolved through links, for: path}

members:
  # They only unwrap a value.
  same: jsonPrimitive jsonObject jsonArray contentOrNull
  # Of a text, they are numbers or flags.
  scalars: size count port
  conversions: length int intOrNull long longOrNull double doubleOrNull boolean booleanOrNull
  # As the name of a receiver, they fit a library's object as well as a project's.
  vague: client session server response request result data
  # Of a path, they are its last part.
  names: name stem suffix fileName
  elements: value values
  # With a constant key, they read an argument.
  getters: get* require* opt* as* string str text param* arg* path

types:
  scalars: >-
    int integer long short float double decimal number bigint bool boolean Literal enum UUID Guid date datetime Duration
    int8 int16 int32 int64 uint uint16 uint32 uint64 float32 float64 i8 i16 i32 i64 u16 u32 u64 usize isize f32 f64
  texts: str string Path PathBuf
  tests: isinstance
  wrappers: Optional Option Nullable Annotated List Array Vec Promise Task Result
  enums: Enum StrEnum IntEnum
  # Their methods stay in memory, whatever they are called.
  inert: >-
    Map WeakMap Set WeakSet RegExp Regex Pattern URLSearchParams Headers dict defaultdict OrderedDict HashMap LinkedHashMap
    ConcurrentHashMap BTreeMap MutableMap Dictionary ConcurrentDictionary LRUCache TTLCache

inputs:
  # What holds the model's arguments as they were sent.
  arguments: arguments getArguments getRawArguments
  # What leads to them.
  envelopes: >-
    arguments getArguments getRawArguments args params parameters request req input inputs toolInput context data
    kwargs tool toolUse toolCall payload
  # Parameters, by name or type, that the SDK fills in.
  contexts: "ctx *context extra exchange *exchange session CancellationToken runtime config runManager *logger"
  accessors: get

# How a decorator or a tag names a field on the wire.
renamed: '(?:json:|rename\s*=\s*|JsonProperty\(|JsonPropertyName\(|SerialName\()\\?"([\w-]+)'

# What a value is compared with to refuse it, where another word only picks a case.
denied: '[.:/\\\x00]|^(?:localhost|file|http)$'

# What a replacement looks for if it is an escape: marks or a class of characters, and no word.
escaping: '^\[\^|\\W|^(?:[^A-Za-z]|\\[a-z])*[^\sA-Za-z](?:[^A-Za-z]|\\[a-z])*$'

# The start of a database statement.
statement: >-
  ^[\s(\x00]*(?:(?:SELECT|INSERT|UPDATE|DELETE|CREATE|DROP|ALTER|SHOW|DESCRIBE|DESC|EXPLAIN|WITH|PRAGMA|TRUNCATE|USE|GRANT|MATCH|MERGE|CALL)\s|(?is:select\s.*\sfrom\s+\S*(?:\swhere\s|$)|insert\s+into\s|delete\s+from\s|(?:create|drop|alter)\s+table\s))

# What may stand before a value that chooses the host: nothing, or the start of an address up to a point in the host.
host: '^(?:|(?:[\w+\x00]*:)?//(?:[^/?#]*[.@-]|[^/?#:\x00]*))$'

placeholder: '%%|\{\{|%(?:\((\w+)\)|(\d+)\$|\[(\d+)\])?[-+#0-9.]*[a-zA-Z]|\{(\w*)(?:[:!][^{}]*)?\}'

# The placeholders that write their value in quotes.
quoting: '![ra]\}?$|^%[rq]$|:\?\}$'

# Options that take the next word in most programs, so that it cannot be read as an option.
valued: >-
  -m --message -n --namespace -o --output --name --title --body --format --context --repo --region --profile --query
  --filter --label --selector --user --host --port --file --path --config --project --author --since --until --grep
  --udid --id --type --url --branch --tag --version --description --timeout --limit --model --package --target --cwd

programs:
  # "?" is a program that is not known.
  - {names: "sh bash zsh dash ksh ash fish su ?", flags: -c -lc -ic -ec -xc -lic -euc, then: command}
  - {names: cmd powershell pwsh, flags: /c /k -c -Command, rest: true, then: command}
  - {names: python* pypy*, flags: -c, then: code}
  - {names: node bun, flags: -e --eval -p --print, then: code}
  - {names: ruby perl osascript rscript lua julia, flags: -e, then: code}
  - {names: php, flags: -r, then: code}
  - {names: mongosh mongo emacsclient, flags: --eval, then: code}
  - {names: psql, flags: -c --command, then: sql, valued: -d -h -U -p}
  - {names: mysql mariadb, flags: -e --execute, then: sql, valued: -D -h -u -P}
  - {names: sqlcmd, flags: -Q, then: sql, valued: -S -d -U -P}
  - {names: sqlite3 duckdb, operands: 1, then: sql}
  # They join their words and give the line to a shell elsewhere.
  - {names: ssh, operands: 1, then: command, valued: -p -i -l -F -J -L -R -D -E -b -c -e -S -W}
  - {names: adb hdc, verbs: shell exec-out, then: command, valued: -s -t -H -P}
  # They start the program that follows.
  - {names: docker podman nerdctl, verbs: exec run, operands: 1, then: program,
     valued: -e --env -w --workdir -u -v --volume -p --network --memory --cpus --entrypoint --mount --platform -f -t --tail}
  - {names: kubectl oc, verbs: --, then: program, valued: -c --container -l -f --kubeconfig --tail --field-selector}
  - {names: sudo doas nohup nice xargs wsl, then: program, valued: -u -g -d}
  - {names: timeout, operands: 1, then: program}
  - {names: git, valued: -C -c -b -B -F -S -G -e --depth}
  - {names: grep rg ag, valued: -e -g --glob -A -B -C -t --include --exclude}
  - {names: curl, valued: -H -X -d -u -A --data --header}
  - {names: echo printf true which say notify-send, inert: true}

entries:
  # Tests
  - {in: "?", calls: startsWith hasPrefix, test: prefix}
  - {in: "?", calls: endsWith hasSuffix, test: suffix}
  - {in: "?", calls: includes contains containsAny containsRune containsKey has indexOf indexAny index, test: contains}
  - {in: "?", calls: equals equalsIgnoreCase equalFold eq eqIgnoreAsciiCase, test: equals}
  - {in: "?", calls: test isMatch matches matchString containsMatchIn fnmatch minimatch, test: pattern}
  - {in: "?", calls: match fullmatch matcher matchEntire findStringSubmatch captures, test: pattern, gives: part}
  - {in: "?", calls: isRelativeTo isPathInside isSubpath isBaseOf, test: inside}
  - {in: "?", calls: relativeTo, test: inside, asserts: true, gives: text}
  - {in: "?", calls: isAbs isAbsolute isPathRooted isPathFullyQualified, test: absolute}
  - {in: "?", calls: isLocal validPath, test: local}
  - {in: "?", calls: isSymlink isLink isSymbolicLink, test: link}
  - {in: "?", test: characters,
     calls: isAlnum isAlpha isDigit isNumeric isIdentifier isLetter isLetterOrDigit isAlphanumeric isAscii* isControl}
  - {in: "?", calls: isIpPrivate private-ip isPrivate* isLoopback* isLinkLocal* isSiteLocal* isReserved isUnspecified, test: private}
  - {in: "?", calls: isGlobal isPublic, test: public}
  - {in: "?", calls: isValid* isSafe* isAllowed* isURL isUUID isIP isFQDN, test: valid}
  - {in: "?", calls: isErr isNone not, test: not}
  - {in: "?", gives: nothing, calls: isOk isSome isPresent bool Boolean}

  # Results that hold no text
  - in: "?"
    gives: nothing
    calls: >-
      len length size count int float Number parseInt parseFloat parseLong toInt* toLong toDouble toBoolean toFixed
      asInt asLong asBool asBoolean asDouble asI64 asU64 asF64 intValue longValue getInt getInt32 getInt64 getBool
      getBoolean getFloat getDouble requireInt requireBool requireFloat exists isFile isDir isDirectory isEmpty isBlank
      isNotEmpty isNotBlank stat hash hashCode digest hexdigest lastIndexOf rfind compareTo

  # The same value
  - in: "?"
    gives: same
    calls: >-
      unwrap expect clone cloned copied copy deepcopy into toOwned intoOwned asRef asDeref asStr asText textValue asString
      asArray asObject asPath asSlice ok okOr okOrElse mapErr context withContext unwrapOrDefault orElseThrow orEmpty
      requireNonNull iter intoIter stream collect toList toArray toVec toMutableList toTypedArray asList list tuple
      sorted sort reversed reverse distinct flat flatten modelDump dict from freeze structuredClone ofNullable fromResult
      configureAwait borrowed owned getRawText take subarray
  - {in: "?", calls: slice skip drop, gives: same}
  - {in: "?", calls: orElse orElseGet unwrapOr unwrapOrElse or ifEmpty ifBlank getOrElse, gives: either}
  - {in: "?", calls: get getOrDefault getValueOrDefault getProperty getString getValue getattr at, gives: entry}
  - {in: "?", calls: parse parseAsync modelValidate modelValidateJson parseObj validatePython, gives: parsed}
  - {in: "?", calls: safeParse safeParseAsync, gives: parsed, field: data}
  - {in: "?", calls: convertValue readValue readTree fromJson treeToValue deserialize deserializeObject, gives: parsed}
  - {in: "?", calls: decodeFromString decodeFromJsonElement toObject, gives: parsed}
  - {in: "?", calls: tryGetValue tryGetProperty bindArguments unmarshal, gives: into}

  # Text
  - in: "?"
    gives: text
    calls: >-
      str String toString valueOf trim trimSpace trimStart trimEnd trimLeft trimRight trimPrefix trimSuffix trimIndent
      trimMargin trimStartMatches trimEndMatches strip lstrip rstrip removePrefix removeSuffix lower upper toLower toUpper
      toLowerCase toUpperCase toLowerInvariant toUpperInvariant lowercase uppercase casefold normalize encode decode
      asBytes getBytes toStringLossy toStr display toPath toPathBuf toFile toURL toURI asPosix expanduser absolute
      toAbsolutePath getAbsolutePath withSuffix withExtension build
  - {in: "?", calls: substring substr substringAfter substringBefore group groups chars lines splitlines cut cutPrefix cutSuffix, gives: part}
  - {in: "?", calls: concat plus chain, gives: concat}
  - {in: "?", calls: join joinToString, gives: join}
  - {in: "?", calls: split rsplit splitN splitWhitespace fields partition, gives: split}
  - {in: "?", calls: format formatted sprintf substitute safeSubstitute, gives: format}
  - {in: "?", calls: replace replaceAll replaceFirst replaceAllString* sub translate, gives: replaced}
  - {in: "?", calls: escapeId escapeIdentifier escapeLiteral quoteIdentifier quoteLiteral quoteIdent escapeString,
     gives: part, escape: statement}

  # Collections
  - {in: "?", calls: push append pushStr appendLine writeString, gives: append}
  - {in: "?", calls: extend addAll addRange extendFromSlice, gives: extend}
  - {in: "?", calls: unshift, gives: prepend}
  - {in: "?", calls: insert add, gives: insert}
  - {in: "?", calls: put set setdefault, gives: put}
  - {in: "?", calls: update putAll assign, gives: merged}
  - {in: "?", calls: first firstOrDefault firstOrNull shift remove, gives: first}
  - {in: "?", calls: last next pop, gives: element}
  - {in: "?", calls: keys keySet, gives: keys}
  - {in: "?", calls: values, gives: values}
  - {in: "?", calls: items entries entrySet, gives: entries}
  - {in: "?", calls: enumerate, gives: numbered}
  - {in: "?", calls: map flatMap filterMap mapNotNull select selectMany forEach onEach, gives: mapped}
  - {in: "?", calls: filter where takeIf, gives: filtered}
  - {in: "?", calls: find findFirst, gives: found}
  - {in: "?", calls: some every any all anyMatch allMatch containsFunc isSomeAnd, gives: verdict}
  - {in: "?", calls: then andThen let ifPresent, gives: then}
  - {in: "?", calls: also use, gives: also}

  # Sinks that a receiver's name or the text itself gives away
  - in: "?"
    calls: >-
      execute executeAsync executemany executescript executeQuery executeUpdate executeSql exec execContext query
      queryAsync queryContext queryRow queryRowContext fetchrow fetchval prepare prepareStatement raw sql
    sink: sql
    at: 0 sql query statement 0.text 0.sql 0.query
    on: "*cursor cur *conn *connection con *db *database *pool tx stmt statement *engine sqlite knex sequelize"
    statement: true
  - in: "?"
    calls: >-
      run all get command fetch fetch* select* query* execute* exec* read_sql* search post request send newRequest*
      postAsync text
    sink: sql
    at: "*"
    statement: true
  # And those that the name of an argument does
  - in: "?"
    calls: get head post put patch delete request fetch* navigate download* scrape* crawl* connect clone*
    sink: url
    named: "*url *uri"
  - in: "?"
    calls: open* load* save* read* write* export* import* from_* *_file convert* screenshot
    sink: path
    named: "*filepath *output_file *input_file *output_path *input_path *local_path *save_path"
