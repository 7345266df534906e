from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Begin(_message.Message):
    __slots__ = ["lane", "restored", "seed", "ticket", "trial", "variant"]
    LANE_FIELD_NUMBER: _ClassVar[int]
    RESTORED_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    TICKET_FIELD_NUMBER: _ClassVar[int]
    TRIAL_FIELD_NUMBER: _ClassVar[int]
    VARIANT_FIELD_NUMBER: _ClassVar[int]
    lane: int
    restored: bool
    seed: int
    ticket: int
    trial: int
    variant: int
    def __init__(self, lane: _Optional[int] = ..., variant: _Optional[int] = ..., trial: _Optional[int] = ..., seed: _Optional[int] = ..., ticket: _Optional[int] = ..., restored: bool = ...) -> None: ...

class Brief(_message.Message):
    __slots__ = ["actions", "deterministic", "domain", "episodes", "fixed_start", "guides", "layout", "max_steps", "negative_rewards", "seat", "seats", "settings", "teammates", "variant", "variant_name", "wait_action", "world", "world_index"]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    DETERMINISTIC_FIELD_NUMBER: _ClassVar[int]
    DOMAIN_FIELD_NUMBER: _ClassVar[int]
    EPISODES_FIELD_NUMBER: _ClassVar[int]
    FIXED_START_FIELD_NUMBER: _ClassVar[int]
    GUIDES_FIELD_NUMBER: _ClassVar[int]
    LAYOUT_FIELD_NUMBER: _ClassVar[int]
    MAX_STEPS_FIELD_NUMBER: _ClassVar[int]
    NEGATIVE_REWARDS_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    TEAMMATES_FIELD_NUMBER: _ClassVar[int]
    VARIANT_FIELD_NUMBER: _ClassVar[int]
    VARIANT_NAME_FIELD_NUMBER: _ClassVar[int]
    WAIT_ACTION_FIELD_NUMBER: _ClassVar[int]
    WORLD_FIELD_NUMBER: _ClassVar[int]
    WORLD_INDEX_FIELD_NUMBER: _ClassVar[int]
    actions: _containers.RepeatedScalarFieldContainer[str]
    deterministic: bool
    domain: str
    episodes: int
    fixed_start: bool
    guides: _containers.RepeatedCompositeFieldContainer[Guide]
    layout: Layout
    max_steps: int
    negative_rewards: bool
    seat: int
    seats: int
    settings: Settings
    teammates: _containers.RepeatedCompositeFieldContainer[Teammate]
    variant: int
    variant_name: str
    wait_action: int
    world: str
    world_index: int
    def __init__(self, variant: _Optional[int] = ..., variant_name: _Optional[str] = ..., world: _Optional[str] = ..., world_index: _Optional[int] = ..., domain: _Optional[str] = ..., seat: _Optional[int] = ..., seats: _Optional[int] = ..., layout: _Optional[_Union[Layout, _Mapping]] = ..., actions: _Optional[_Iterable[str]] = ..., episodes: _Optional[int] = ..., max_steps: _Optional[int] = ..., deterministic: bool = ..., fixed_start: bool = ..., negative_rewards: bool = ..., settings: _Optional[_Union[Settings, _Mapping]] = ..., teammates: _Optional[_Iterable[_Union[Teammate, _Mapping]]] = ..., wait_action: _Optional[int] = ..., guides: _Optional[_Iterable[_Union[Guide, _Mapping]]] = ...) -> None: ...

class Broadcast(_message.Message):
    __slots__ = ["lane", "trajectory"]
    LANE_FIELD_NUMBER: _ClassVar[int]
    TRAJECTORY_FIELD_NUMBER: _ClassVar[int]
    lane: int
    trajectory: str
    def __init__(self, lane: _Optional[int] = ..., trajectory: _Optional[str] = ...) -> None: ...

class Due(_message.Message):
    __slots__ = ["count", "lane"]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    LANE_FIELD_NUMBER: _ClassVar[int]
    count: int
    lane: int
    def __init__(self, lane: _Optional[int] = ..., count: _Optional[int] = ...) -> None: ...

class End(_message.Message):
    __slots__ = ["cause", "outcome"]
    class Outcome(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = []
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_COMPLETE: End.Outcome
    OUTCOME_FAILED: End.Outcome
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_INTERRUPTED: End.Outcome
    OUTCOME_INVALID: End.Outcome
    OUTCOME_REFUSED: End.Outcome
    cause: bytes
    outcome: End.Outcome
    def __init__(self, outcome: _Optional[_Union[End.Outcome, str]] = ..., cause: _Optional[bytes] = ...) -> None: ...

class Fetch(_message.Message):
    __slots__ = ["first", "ticket"]
    FIRST_FIELD_NUMBER: _ClassVar[int]
    TICKET_FIELD_NUMBER: _ClassVar[int]
    first: int
    ticket: int
    def __init__(self, ticket: _Optional[int] = ..., first: _Optional[int] = ...) -> None: ...

class Field(_message.Message):
    __slots__ = ["attribute", "bits", "class_name", "max", "min", "object", "shift", "word"]
    ATTRIBUTE_FIELD_NUMBER: _ClassVar[int]
    BITS_FIELD_NUMBER: _ClassVar[int]
    CLASS_NAME_FIELD_NUMBER: _ClassVar[int]
    MAX_FIELD_NUMBER: _ClassVar[int]
    MIN_FIELD_NUMBER: _ClassVar[int]
    OBJECT_FIELD_NUMBER: _ClassVar[int]
    SHIFT_FIELD_NUMBER: _ClassVar[int]
    WORD_FIELD_NUMBER: _ClassVar[int]
    attribute: str
    bits: int
    class_name: str
    max: int
    min: int
    object: str
    shift: int
    word: int
    def __init__(self, class_name: _Optional[str] = ..., object: _Optional[str] = ..., attribute: _Optional[str] = ..., word: _Optional[int] = ..., shift: _Optional[int] = ..., bits: _Optional[int] = ..., min: _Optional[int] = ..., max: _Optional[int] = ...) -> None: ...

class FromCoordinator(_message.Message):
    __slots__ = ["end", "gone", "heartbeat", "host", "publication", "welcome"]
    END_FIELD_NUMBER: _ClassVar[int]
    GONE_FIELD_NUMBER: _ClassVar[int]
    HEARTBEAT_FIELD_NUMBER: _ClassVar[int]
    HOST_FIELD_NUMBER: _ClassVar[int]
    PUBLICATION_FIELD_NUMBER: _ClassVar[int]
    WELCOME_FIELD_NUMBER: _ClassVar[int]
    end: End
    gone: Gone
    heartbeat: Heartbeat
    host: bytes
    publication: Publication
    welcome: Welcome
    def __init__(self, welcome: _Optional[_Union[Welcome, _Mapping]] = ..., heartbeat: _Optional[_Union[Heartbeat, _Mapping]] = ..., end: _Optional[_Union[End, _Mapping]] = ..., publication: _Optional[_Union[Publication, _Mapping]] = ..., gone: _Optional[_Union[Gone, _Mapping]] = ..., host: _Optional[bytes] = ...) -> None: ...

class Gone(_message.Message):
    __slots__ = ["ticket"]
    TICKET_FIELD_NUMBER: _ClassVar[int]
    ticket: int
    def __init__(self, ticket: _Optional[int] = ...) -> None: ...

class Guide(_message.Message):
    __slots__ = ["change", "moves", "states"]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    STATES_FIELD_NUMBER: _ClassVar[int]
    change: str
    moves: _containers.RepeatedScalarFieldContainer[int]
    states: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, change: _Optional[str] = ..., states: _Optional[_Iterable[int]] = ..., moves: _Optional[_Iterable[int]] = ...) -> None: ...

class Heartbeat(_message.Message):
    __slots__ = ["bus_port", "server_host", "server_port", "stopping"]
    BUS_PORT_FIELD_NUMBER: _ClassVar[int]
    SERVER_HOST_FIELD_NUMBER: _ClassVar[int]
    SERVER_PORT_FIELD_NUMBER: _ClassVar[int]
    STOPPING_FIELD_NUMBER: _ClassVar[int]
    bus_port: int
    server_host: str
    server_port: int
    stopping: bool
    def __init__(self, bus_port: _Optional[int] = ..., server_host: _Optional[str] = ..., server_port: _Optional[int] = ..., stopping: bool = ...) -> None: ...

class Hello(_message.Message):
    __slots__ = ["cannot_save", "program", "protocol", "run", "seat", "user"]
    class Program(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = []
    CANNOT_SAVE_FIELD_NUMBER: _ClassVar[int]
    PROGRAM_CUSTOM: Hello.Program
    PROGRAM_DOOQ_AGENT: Hello.Program
    PROGRAM_DOOQ_SERVER: Hello.Program
    PROGRAM_FIELD_NUMBER: _ClassVar[int]
    PROTOCOL_FIELD_NUMBER: _ClassVar[int]
    RUN_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    cannot_save: bool
    program: Hello.Program
    protocol: int
    run: str
    seat: str
    user: int
    def __init__(self, protocol: _Optional[int] = ..., run: _Optional[str] = ..., seat: _Optional[str] = ..., user: _Optional[int] = ..., program: _Optional[_Union[Hello.Program, str]] = ..., cannot_save: bool = ...) -> None: ...

class Layout(_message.Message):
    __slots__ = ["fields", "properties", "words"]
    FIELDS_FIELD_NUMBER: _ClassVar[int]
    PROPERTIES_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    fields: _containers.RepeatedCompositeFieldContainer[Field]
    properties: _containers.RepeatedCompositeFieldContainer[Property]
    words: int
    def __init__(self, words: _Optional[int] = ..., fields: _Optional[_Iterable[_Union[Field, _Mapping]]] = ..., properties: _Optional[_Iterable[_Union[Property, _Mapping]]] = ...) -> None: ...

class Property(_message.Message):
    __slots__ = ["mask", "name"]
    MASK_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    mask: _containers.RepeatedScalarFieldContainer[int]
    name: str
    def __init__(self, name: _Optional[str] = ..., mask: _Optional[_Iterable[int]] = ...) -> None: ...

class Publication(_message.Message):
    __slots__ = ["cycle", "index", "seat", "ticket", "trajectory", "world_index"]
    CYCLE_FIELD_NUMBER: _ClassVar[int]
    INDEX_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    TICKET_FIELD_NUMBER: _ClassVar[int]
    TRAJECTORY_FIELD_NUMBER: _ClassVar[int]
    WORLD_INDEX_FIELD_NUMBER: _ClassVar[int]
    cycle: int
    index: int
    seat: int
    ticket: int
    trajectory: str
    world_index: int
    def __init__(self, ticket: _Optional[int] = ..., index: _Optional[int] = ..., cycle: _Optional[int] = ..., world_index: _Optional[int] = ..., seat: _Optional[int] = ..., trajectory: _Optional[str] = ...) -> None: ...

class Reply(_message.Message):
    __slots__ = ["actions", "broadcasts", "error", "number", "saved", "sizes", "takes_columns"]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    BROADCASTS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    SAVED_FIELD_NUMBER: _ClassVar[int]
    SIZES_FIELD_NUMBER: _ClassVar[int]
    TAKES_COLUMNS_FIELD_NUMBER: _ClassVar[int]
    actions: bytes
    broadcasts: _containers.RepeatedCompositeFieldContainer[Broadcast]
    error: str
    number: int
    saved: Saved
    sizes: _containers.RepeatedCompositeFieldContainer[TableSize]
    takes_columns: bool
    def __init__(self, number: _Optional[int] = ..., actions: _Optional[bytes] = ..., broadcasts: _Optional[_Iterable[_Union[Broadcast, _Mapping]]] = ..., sizes: _Optional[_Iterable[_Union[TableSize, _Mapping]]] = ..., saved: _Optional[_Union[Saved, _Mapping]] = ..., error: _Optional[str] = ..., takes_columns: bool = ...) -> None: ...

class Request(_message.Message):
    __slots__ = ["begins", "columns", "due", "ends", "lanes", "number", "restore", "rows", "save"]
    BEGINS_FIELD_NUMBER: _ClassVar[int]
    COLUMNS_FIELD_NUMBER: _ClassVar[int]
    DUE_FIELD_NUMBER: _ClassVar[int]
    ENDS_FIELD_NUMBER: _ClassVar[int]
    LANES_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    RESTORE_FIELD_NUMBER: _ClassVar[int]
    ROWS_FIELD_NUMBER: _ClassVar[int]
    SAVE_FIELD_NUMBER: _ClassVar[int]
    begins: _containers.RepeatedCompositeFieldContainer[Begin]
    columns: bytes
    due: _containers.RepeatedCompositeFieldContainer[Due]
    ends: _containers.RepeatedScalarFieldContainer[int]
    lanes: int
    number: int
    restore: Restore
    rows: bytes
    save: Save
    def __init__(self, number: _Optional[int] = ..., lanes: _Optional[int] = ..., ends: _Optional[_Iterable[int]] = ..., begins: _Optional[_Iterable[_Union[Begin, _Mapping]]] = ..., due: _Optional[_Iterable[_Union[Due, _Mapping]]] = ..., rows: _Optional[bytes] = ..., save: _Optional[_Union[Save, _Mapping]] = ..., restore: _Optional[_Union[Restore, _Mapping]] = ..., columns: _Optional[bytes] = ...) -> None: ...

class Restore(_message.Message):
    __slots__ = ["chunk", "lane", "offset"]
    CHUNK_FIELD_NUMBER: _ClassVar[int]
    LANE_FIELD_NUMBER: _ClassVar[int]
    OFFSET_FIELD_NUMBER: _ClassVar[int]
    chunk: bytes
    lane: int
    offset: int
    def __init__(self, lane: _Optional[int] = ..., offset: _Optional[int] = ..., chunk: _Optional[bytes] = ...) -> None: ...

class Save(_message.Message):
    __slots__ = ["lane", "offset"]
    LANE_FIELD_NUMBER: _ClassVar[int]
    OFFSET_FIELD_NUMBER: _ClassVar[int]
    lane: int
    offset: int
    def __init__(self, lane: _Optional[int] = ..., offset: _Optional[int] = ...) -> None: ...

class Saved(_message.Message):
    __slots__ = ["chunk", "size"]
    CHUNK_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    chunk: bytes
    size: int
    def __init__(self, size: _Optional[int] = ..., chunk: _Optional[bytes] = ...) -> None: ...

class Settings(_message.Message):
    __slots__ = ["all", "alpha", "custom", "epsilon", "epsilon_decay", "gamma", "given", "learner", "share"]
    ALL_FIELD_NUMBER: _ClassVar[int]
    ALPHA_FIELD_NUMBER: _ClassVar[int]
    CUSTOM_FIELD_NUMBER: _ClassVar[int]
    EPSILON_DECAY_FIELD_NUMBER: _ClassVar[int]
    EPSILON_FIELD_NUMBER: _ClassVar[int]
    GAMMA_FIELD_NUMBER: _ClassVar[int]
    GIVEN_FIELD_NUMBER: _ClassVar[int]
    LEARNER_FIELD_NUMBER: _ClassVar[int]
    SHARE_FIELD_NUMBER: _ClassVar[int]
    all: str
    alpha: float
    custom: str
    epsilon: float
    epsilon_decay: float
    gamma: float
    given: _containers.RepeatedScalarFieldContainer[str]
    learner: str
    share: bool
    def __init__(self, learner: _Optional[str] = ..., gamma: _Optional[float] = ..., epsilon: _Optional[float] = ..., epsilon_decay: _Optional[float] = ..., alpha: _Optional[float] = ..., share: bool = ..., given: _Optional[_Iterable[str]] = ..., custom: _Optional[str] = ..., all: _Optional[str] = ...) -> None: ...

class TableSize(_message.Message):
    __slots__ = ["bytes", "entries", "lane"]
    BYTES_FIELD_NUMBER: _ClassVar[int]
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    LANE_FIELD_NUMBER: _ClassVar[int]
    bytes: int
    entries: int
    lane: int
    def __init__(self, lane: _Optional[int] = ..., entries: _Optional[int] = ..., bytes: _Optional[int] = ...) -> None: ...

class Teammate(_message.Message):
    __slots__ = ["actions"]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    actions: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, actions: _Optional[_Iterable[str]] = ...) -> None: ...

class ToCoordinator(_message.Message):
    __slots__ = ["fetch", "hello", "host"]
    FETCH_FIELD_NUMBER: _ClassVar[int]
    HELLO_FIELD_NUMBER: _ClassVar[int]
    HOST_FIELD_NUMBER: _ClassVar[int]
    fetch: Fetch
    hello: Hello
    host: bytes
    def __init__(self, hello: _Optional[_Union[Hello, _Mapping]] = ..., fetch: _Optional[_Union[Fetch, _Mapping]] = ..., host: _Optional[bytes] = ...) -> None: ...

class Welcome(_message.Message):
    __slots__ = ["briefs", "grace_seconds", "row_words", "run", "seat"]
    BRIEFS_FIELD_NUMBER: _ClassVar[int]
    GRACE_SECONDS_FIELD_NUMBER: _ClassVar[int]
    ROW_WORDS_FIELD_NUMBER: _ClassVar[int]
    RUN_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    briefs: _containers.RepeatedCompositeFieldContainer[Brief]
    grace_seconds: float
    row_words: int
    run: str
    seat: str
    def __init__(self, run: _Optional[str] = ..., seat: _Optional[str] = ..., briefs: _Optional[_Iterable[_Union[Brief, _Mapping]]] = ..., row_words: _Optional[int] = ..., grace_seconds: _Optional[float] = ...) -> None: ...
