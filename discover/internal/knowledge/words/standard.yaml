# What the evaluator knows of the standard libraries. Operations are those of eval/operations.go.

# Matched by their last two names or, for a global or a function of one of the modules below, their own.
functions:
  same: Object.freeze Object.seal Promise.resolve Promise.all structuredClone String str copy.copy copy.deepcopy
    deepcopy iter Collections.unmodifiableList Collections.unmodifiableMap Objects.requireNonNull Optional.of
    Optional.ofNullable Mono.just ValueTask.FromResult Task.FromResult Box.new Arc.new Rc.new Cow.Borrowed Cow.Owned
    String.from Some Ok string MappingProxyType dedent textwrap.dedent inspect.cleandoc cleandoc slices.Clone
    lo.ToPtr ToPtr promisify callbackify
  second: cast typing.cast
  copy_list: Array.from list tuple set frozenset sorted reversed Set ArrayList LinkedList HashSet
    CopyOnWriteArrayList List List.copyOf Arrays.stream Vec.new Vec.with_capacity Vec.from
  copy_map: dict OrderedDict defaultdict Map Object.fromEntries HashMap LinkedHashMap TreeMap ConcurrentHashMap
    Map.copyOf Dictionary ConcurrentDictionary HashMap.new BTreeMap.new HashMap.from BTreeMap.from
  list_of: List.of Set.of Arrays.asList Stream.of Collections.singletonList Collections.emptyList listOf
    mutableListOf arrayOf setOf emptyList listOfNotNull Map.entry Pair
  map_of: Map.of Map.ofEntries mapOf mutableMapOf
  append: append
  flatten: slices.Concat chain itertools.chain Stream.concat asyncio.gather
  merge: Object.assign
  values: Object.values maps.Values slices.Collect
  keys: Object.keys maps.Keys
  pairs: Object.entries enumerate inspect.getmembers getmembers
  map: map
  filter: filter
  find: next
  import: importlib.import_module __import__
  zip: zip
  attribute: getattr
  class_of: type
  is_instance: isinstance
  is_subclass: issubclass
  doc: inspect.getdoc getdoc
  is_callable: callable inspect.isfunction inspect.isroutine inspect.isclass
  is_list: Array.isArray
  partial: partial functools.partial
  length: len
  regexp: Regex RegExp re.compile regexp.MustCompile Pattern.compile
  substitute: re.sub Regex.Replace
  format: String.format string.Format fmt.Sprintf
  text: strings.ToLower strings.ToUpper strings.TrimSpace strings.TrimPrefix strings.TrimSuffix strings.ReplaceAll
    strings.Join
modules: util typing functools itertools collections copy types textwrap inspect java.util

# The methods of lists and maps.
collectionmethods:
  same: slice copy clone cloned copied sort sorted toSorted reverse reversed distinct stream iter iter_mut into_iter
    collect toList toArray toMutableList toTypedArray to_vec ToList ToArray AsEnumerable OrderBy sortedBy into
  append: concat plus Concat chain
  values: values into_values
  keys: keys keySet
  pairs: items entries entrySet enumerate
  map: map mapNotNull Select filter_map
  flat_map: flatMap SelectMany flat_map
  flatten: flat flatten
  filter: filter Where
  find: find findFirst findAny first firstOrNull First FirstOrDefault pop at
  get: get getOrDefault GetValueOrDefault
  reduce: reduce fold
  to_map: toMap
  key: getKey
  value: getValue

# These apply to any value that does not declare them.
universalmethods:
  same: bind into to_string to_owned as_str as_ref toString ToString clone unwrap expect orElseThrow apply also
    catch finally
  then: then let
  class_of: getClass GetType
  class_name: getSimpleName
  subclasses: __subclasses__

# Methods that call their function once for each element.
iterators: map forEach flatMap ForEach Select SelectMany for_each onEach mapNotNull filter_map flat_map
# Methods that add one element, several, or an entry; functions that add to their first argument.
addone: push append add Add unshift insert addLast push_back TryAdd splice fill appendleft
addmany: extend addAll AddRange update putAll append_all
setentry: set put putIfAbsent setdefault insert Add TryAdd
merges: assign merge addAll defaults Copy
# Methods that call the function that they belong to.
invokers: call apply accept __call__
# Functions that look at a function without calling it.
inspectors: wraps update_wrapper signature isinstance callable getattr hasattr log print debug cast useCallback spyOn
typetests: typeof instanceof isinstance callable isArray isclass isfunction isroutine
# These run a lambda with their receiver, or first argument, as "this".
scopefunctions: apply run with
contextmanagers: contextmanager asynccontextmanager
# The members that hold the name of a function or class, and the class of an object.
ownnames: __name__ __qualname__ name simpleName Name
ownclasses: __class__ constructor class javaClass java
# A name with one of these parts is looked for in more files before the search is reported as incomplete.
topics: tool mcp regist defin
# Methods that take the lock or the cell around a value.
locks: lock read write try_lock blocking_lock borrow borrow_mut
# Bases that add no member.
markerbases: ABC Generic Protocol object Serializable AutoCloseable Closeable IDisposable

# Types that say nothing about where a value comes from.
vaguetypes: any Any unknown object Object dynamic var void never None Unit error type Type Class string str String
  int float number bool boolean Literal Callable Function T
# Types that hold one value of their first type argument.
transparenttypes: Optional Annotated Promise Awaitable Readonly Partial Required NonNullable Pick Omit Final ClassVar
  Task ValueTask Mono CompletableFuture Option Result Box Arc Rc Mutex RwLock Lazy InstanceType Generator
  AsyncGenerator Iterator AsyncIterator ContextManager
listtypes: Array ReadonlyArray List list Sequence Iterable Collection Set set tuple Vec IEnumerable IList
  IReadOnlyList ICollection MutableList Stream
maptypes: Record Map dict Dict Mapping HashMap BTreeMap Dictionary IDictionary MutableMap
emptytypes: void Unit Task
texttypes: str String
asynctypes: Task ValueTask IAsyncEnumerable

# Methods of the standard types. On an object that is not known, a project's method
# of the same name is watched, but gives no capability.
methods: toString toLowerCase toUpperCase toFixed toISOString toJSON startsWith endsWith indexOf lastIndexOf forEach
  flatMap findIndex charAt padStart padEnd replaceAll hasOwnProperty getTime localeCompare toLocaleString isEmpty
  isBlank getName getMessage getValue getKey append extend push join split strip lower upper replace items keys
  values map filter trim includes containsKey addAll toList getId to_dict model_dump from_dict to_string
  raise_for_status is_empty ToString ToList getType
