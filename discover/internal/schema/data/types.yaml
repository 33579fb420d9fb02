# How the SDKs turn written types into JSON Schema.

# A type of the project's own with one of these names comes first.
kinds:
  string: str string String char Char Character char8 CharSequence bytes StrictStr SecretStr Path PathBuf FilePath
    DirectoryPath TimeSpan Duration timedelta
  integer: int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 long short byte ulong ushort Int Long Short Byte
    Integer BigInteger Int16 Int32 Int64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize StrictInt PositiveInt
    NonNegativeInt
  number: float float32 float64 double decimal Float Double Decimal BigDecimal Number f32 f64 number PositiveFloat
  boolean: bool boolean Boolean StrictBool
  any: Any any object Object dynamic JsonValue JsonElement JsonNode Value RawMessage
  array: Array List list Sequence Iterable Collection Set set frozenset tuple Tuple Vec VecDeque HashSet BTreeSet
    IEnumerable IList IReadOnlyList IReadOnlyCollection ICollection MutableList ArrayList
  object: Map map dict Dict Mapping HashMap BTreeMap Dictionary IDictionary IReadOnlyDictionary MutableMap JsonObject
  # These hold one value of their first type argument; an optional one may be left out, except in Python.
  same: Required Final Box Arc Rc Cow Parameters Json CallToolParamsFor SkipValidation
  omissible: NotRequired
  optional: Optional Option Nullable
  union: Union
  literal: Literal
  annotated: Annotated
  static: ClassVar

# Strings with a format.
formats:
  date-time: datetime DateTime DateTimeOffset Instant LocalDateTime OffsetDateTime ZonedDateTime Time
  date: date DateOnly LocalDate NaiveDate
  uuid: UUID Uuid Guid UUID4
  uri: AnyUrl HttpUrl AnyHttpUrl Url URL URI Uri
  email: EmailStr

# The types and annotations of parameters that an SDK fills in, which the model does not see.
hidden: Context RunContext RunContextWrapper ToolContext ToolRuntime RunnableConfig CancellationToken
  RequestContext Peer CallToolRequest ServerSession McpServer IMcpServer IServiceProvider ILogger
  IProgress Kernel ToolMemoryId FromServices FromKeyedServices McpLog McpConnection McpSyncServerExchange
  McpAsyncServerExchange McpSyncRequestContext McpMeta McpProgressToken InvocationParameters InjectedToolArg
  InjectedState InjectedStore InjectedToolCallId CallbackManagerForToolRun AsyncCallbackManagerForToolRun
hiddenparameters: tool_context
# What a web framework fills in for a route.
transport: Request Response BackgroundTasks HTTPConnection SecurityScopes

# Annotations and attributes, as operations of libraries.yaml. "a.b" is the bare word b among a's arguments.
marks:
  Description DescriptionAttribute LLMDescription JsonPropertyDescription: {description: value description 0}
  doc: {paragraph: 0}
  P: {description: value 0, keywords: $named, name: name}
  ToolParam McpToolParam Param: {keywords: $named, name: name}
  ToolArg KernelFunctionParameter Schema: {keywords: $named, name: name}
  JsonProperty JsonPropertyName SerialName SerializedName: {name: value 0, required: required}
  JsonIgnore Transient serde.skip serde.skip_deserializing schemars.skip: {hidden: =true}
  Required JsonRequired NotNull: {mandatory: =true}
  Nullable serde.default: {optional: =true}
  serde: {name: rename, casing: rename_all, factory: default}
  serde.flatten: {flatten: =true}
  schemars validate Size: {keywords: $named}
  Min MinLength: {min: value 0}
  Max MaxLength StringLength: {max: value 0}
  Range: {minimum: 0, maximum: 1}
  Pattern RegularExpression: {pattern: regexp 0}
  AllowedValues: {enum: 0..}
  DefaultValue: {default: 0}
