# How schema libraries build a JSON Schema.
#
# An operation lists effects, which apply in order. Each gives a keyword a selector: alternatives of which the first
# that is there counts. A selector is a position (0), all from a position on (1..), an argument's name, $named for all
# named arguments, $type for the type argument, or =text.
#
# Besides those of JSON Schema, these keywords exist:
#   from       start from this schema          keywords  take the entries of a map as keywords
#   each       apply these further operations  property  the other effects describe the member of this name
#   optional, mandatory, nullable              min, max, length  a bound, by the schema's type
#   shape      members that are required unless optional        extend  add the members of a shape or object
#   pick, omit, partial, complete  by a mask of names, or for all members
#   keys       the members' names as an enum   element   the schema of a list's items
#   output     describe what comes out of parsing, where a member with a default is always there
#   bounds     a map of named bounds           unknown   this keyword cannot be told
#   name, hidden, flatten, casing  of a declared field

# The spellings of keywords among named arguments, in lower case and without underscores.
keywords:
  type: type
  description: description desc
  default: default defaultvalue
  optional: optional
  nullable: nullable
  factory: defaultfactory
  name: alias validationalias rename
  casing: renameall
  enum: enum allowablevalues
  const: const
  pattern: pattern regex regexp
  format: format
  title: title
  examples: examples
  minimum: minimum ge
  maximum: maximum le
  exclusiveMinimum: exclusiveminimum gt
  exclusiveMaximum: exclusivemaximum lt
  multipleOf: multipleof
  min: min minlength minitems
  max: max maxlength maxitems
  uniqueItems: uniqueitems
  items: items eleminfo
  properties: properties subparams
  required: required
  additionalProperties: additionalproperties
  anyOf: anyof
  oneOf: oneof
  allOf: allof
  keywords: jsonschemaextra
  bounds: range length

# The spellings of types, in lower case.
typenames:
  string: string typestring str
  number: number typenumber float
  integer: integer typeinteger int
  boolean: boolean typeboolean bool
  array: array typearray list
  object: object typeobject dict
  "null": "null typenull"

# Functions that give a constant another type.
wrappers: Ptr ToPtr ToBoolPtr JsonPrimitive Bool Int Float String float64

# The members in which a library keeps the members of an object.
shapes: shape entries properties

# The frameworks that send the schema of what comes out of parsing.
outputs: supabase-mcp-utils

# Kotlin fills JSON in a block of calls.
blocks:
  builders: buildJsonObject buildJsonArray
  entries: put putJsonObject putJsonArray
  elements: add addJsonObject addJsonArray

# The first library of the family that lists the module counts, or else the first without modules.
libraries:
  - name: zod 3
    family: js
    modules: zod/v3
    like: zod
    operations: &zod3
      any unknown: {optional: =true}
  - {name: zod 4, family: js, modules: zod/v4 zod/mini zod/v4-mini, like: zod}
  - {name: zod before 4, family: js, modules: zod, before: zod 4, like: zod, operations: *zod3}

  - name: valibot
    family: js
    modules: valibot @valibot/to-json-schema
    like: zod
    operations:
      pipe pipeAsync: {from: 0, each: 1..}
      optional exactOptional: {from: 0, optional: =true, default: 1}
      nullish: {from: 0, nullable: =true, optional: =true, default: 1}
      fallback: {from: 0}
      picklist enum_: {enum: 0}
      variant: {anyOf: 1}
      intersect: {intersect: 0}
      pick: {from: 0, pick: 1}
      omit: {from: 0, omit: 1}
      partial: {from: 0, partial: 1 =all}
      required: {from: 0, complete: 1 =all}
      entries: {}
      description: {description: 0}
      metadata: {keywords: 0}
      integer: {type: =integer}
      minValue: {minimum: 0}
      maxValue: {maximum: 0}
      nonEmpty: {min: =1}

  - name: typebox
    family: js
    modules: "@sinclair/typebox typebox @mariozechner/pi-ai"
    operations:
      String: {type: =string, keywords: 0}
      Number: {type: =number, keywords: 0}
      Integer: {type: =integer, keywords: 0}
      Boolean: {type: =boolean, keywords: 0}
      "Null": {type: =null}
      Any Unknown Unsafe: {keywords: 0}
      Literal: {const: 0, keywords: 1}
      Enum StringEnum: {enum: 0, keywords: 1}
      Array: {type: =array, items: 0, keywords: 1}
      Tuple: {type: =array, prefixItems: 0, keywords: 1}
      Object: {shape: 0, keywords: 1}
      Record: {type: =object, additionalProperties: 1, keywords: 2}
      Union: {anyOf: 0, keywords: 1}
      Intersect Composite: {intersect: 0, keywords: 1}
      Optional ReadonlyOptional: {from: 0, optional: =true}
      Readonly Strict: {from: 0}
      Pick: {from: 0, pick: 1}
      Omit: {from: 0, omit: 1}
      Partial: {from: 0, partial: =all}
      Required: {from: 0, complete: =all}
      KeyOf: {from: 0, keys: =true}
      properties: {}

  # Many SDKs export zod as their own.
  - name: zod
    family: js
    operations:
      string: {type: =string, keywords: 0}
      number: {type: =number, keywords: 0}
      boolean: {type: =boolean, keywords: 0}
      int int32 bigint: {type: =integer}
      "null": {type: =null}
      any unknown custom instanceof: {}
      undefined void: {optional: =true}
      email: {type: =string, format: =email}
      url httpUrl: {type: =string, format: =uri}
      uuid guid uuidv4: {type: =string, format: =uuid}
      datetime: {type: =string, format: =date-time}
      date time duration ipv4 ipv6 base64 cuid cuid2 ulid nanoid jwt stringbool: {type: =string}
      literal: {const: 0}
      enum nativeEnum: {enum: 0, keywords: 1}
      extract: {enum: 0}
      array set: {list: 0 =this}
      tuple: {type: =array, prefixItems: 0}
      object looseObject: {shape: 0 =none}
      strictObject: {shape: 0, additionalProperties: =false}
      record map partialRecord: {type: =object, additionalProperties: 1 0}
      union: {anyOf: 0}
      discriminatedUnion: {anyOf: 1}
      or: {or: 0}
      intersection: {from: 0, extend: 1}
      extend safeExtend merge and: {extend: 0}
      pick: {pick: 0}
      omit: {omit: 0}
      partial deepPartial: {partial: 0 =all}
      required: {complete: 0 =all}
      keyof: {keys: =true}
      element: {element: =true}
      strict: {additionalProperties: =false}
      passthrough loose: {additionalProperties: =true}
      catchall: {additionalProperties: 0}
      optional exactOptional: {from: 0, optional: =true}
      nonoptional: {mandatory: =true}
      nullable: {from: 0, nullable: =true}
      nullish: {from: 0, nullable: =true, optional: =true}
      unwrap: {unwrap: =true}
      default prefault: {default: 0, optional: =true}
      catch: {optional: =true}
      describe: {description: 0}
      meta openapi: {keywords: 0}
      min gte minLength: {min: 0}
      max lte maxLength: {max: 0}
      length: {length: 0}
      nonempty: {min: =1}
      gt: {exclusiveMinimum: 0}
      lt: {exclusiveMaximum: 0}
      positive: {exclusiveMinimum: =0}
      negative: {exclusiveMaximum: =0}
      nonnegative: {minimum: =0}
      nonpositive: {maximum: =0}
      multipleOf step: {multipleOf: 0}
      regex: {pattern: 0}
      startsWith endsWith includes: {unknown: =pattern}
      preprocess: {from: 1}
      lazy zodToJsonSchema toJsonSchema zodSchema jsonSchema fromJsonSchema valibotSchema: {from: 0}
      toJSONSchema: {from: 0, output: 1 =true}
      shape refine superRefine check transform pipe brand readonly strip trim toLowerCase toUpperCase finite safe: {}

  - name: pydantic
    family: python
    operations:
      Field Query Body Path Form: {default: 0, keywords: $named}
      field StringConstraints: {keywords: $named}
      constr: {type: =string, keywords: $named}
      conint: {type: =integer, keywords: $named}
      confloat: {type: =number, keywords: $named}
      conlist: {type: =array, items: 0, keywords: $named}
      Schema: {keywords: $named}
      TypeAdapter loads dumps: {from: 0}
      model_json_schema json_schema schema: {}
      Doc: {description: 0}
      Ge: {minimum: 0}
      Le: {maximum: 0}
      Gt: {exclusiveMinimum: 0}
      Lt: {exclusiveMaximum: 0}
      MinLen: {min: 0}
      MaxLen: {max: 0}
      Depends Security InjectedToolArg InjectedState InjectedStore InjectedToolCallId CurrentContext: {hidden: =true}
      BeforeValidator AfterValidator: {}

  - name: go
    family: go
    operations:
      Schema Definition ToolInputSchema ToolArgumentsSchema InputSchema ToolInputSchemaParam: {keywords: $named}
      FunctionParameters: {from: 0, keywords: $named}
      ParameterInfo Property: {optional: =true, keywords: $named}
      NewParamsOneOfByParams: {shape: 0}
      For Reflect: {from: $type 0}
      RawMessage NewParamsOneOfByJSONSchema WithRawInputSchema: {from: 0}
      WithInputSchema: {from: $type}
      WithString: {property: 0, type: =string, each: 1..}
      WithNumber: {property: 0, type: =number, each: 1..}
      WithInteger: {property: 0, type: =integer, each: 1..}
      WithBoolean: {property: 0, type: =boolean, each: 1..}
      WithArray: {property: 0, type: =array, each: 1..}
      WithObject: {property: 0, type: =object, each: 1..}
      WithAny: {property: 0, each: 1..}
      Required: {mandatory: =true}
      Description: {description: 0}
      Title: {title: 0}
      Enum: {enum: 0..}
      Pattern: {pattern: 0}
      DefaultString DefaultNumber DefaultBool DefaultArray: {default: 0}
      Min MinLength MinItems: {min: 0}
      Max MaxLength MaxItems: {max: 0}
      MultipleOf: {multipleOf: 0}
      Items: {items: 0}
      Properties: {properties: 0}
      AdditionalProperties: {additionalProperties: 0}
      WithStringItems: {items: =string}
      WithNumberItems: {items: =number}
      WithBooleanItems: {items: =boolean}
      WithStringEnumItems: {items: =string}

  - name: jvm
    family: jvm
    operations:
      JsonSchema: {type: 0, properties: 1, required: 2}
      Input ToolSchema: {type: =object, properties: 0, required: 1, keywords: $named}
      JsonObjectSchema: {type: =object}
      JsonStringSchema JsonEnumSchema: {type: =string}
      JsonIntegerSchema: {type: =integer}
      JsonNumberSchema: {type: =number}
      JsonBooleanSchema: {type: =boolean}
      JsonArraySchema: {type: =array}
      addStringProperty: {property: 0, type: =string, description: 1}
      addIntegerProperty: {property: 0, type: =integer, description: 1}
      addNumberProperty: {property: 0, type: =number, description: 1}
      addBooleanProperty: {property: 0, type: =boolean, description: 1}
      addEnumProperty: {property: 0, enum: 1, description: 2}
      addProperty: {property: 0, from: 1}
      properties addProperties: {properties: 0}
      required: {required: 0..}
      description: {description: 0}
      enumValues enum_: {enum: 0..}
      items: {items: 0}
      type: {type: 0}
      additionalProperties: {additionalProperties: 0}
      JsonObject parseToJsonElement readValue readTree: {from: 0}
      builder newBuilder build jsonObject: {}

  - name: dotnet
    family: dotnet
    operations:
      Parse Deserialize FromString FromBytes FromObjectAsJson SerializeToElement: {from: 0}
      RootElement ToArray Clone: {}

  - name: rust
    family: rust
    operations:
      schema_for schema_for_type cached_schema_for_type: {from: $type 0}
      object from_value to_value: {from: 0}
      as_object cloned unwrap_or_default: {}
