from dooq import agent_pb2 as _agent_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class EnvAnswer(_message.Message):
    __slots__ = ["codes", "error", "legal", "rewards", "schema", "terminated", "truncated"]
    CODES_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    LEGAL_FIELD_NUMBER: _ClassVar[int]
    REWARDS_FIELD_NUMBER: _ClassVar[int]
    SCHEMA_FIELD_NUMBER: _ClassVar[int]
    TERMINATED_FIELD_NUMBER: _ClassVar[int]
    TRUNCATED_FIELD_NUMBER: _ClassVar[int]
    codes: _containers.RepeatedScalarFieldContainer[int]
    error: str
    legal: _containers.RepeatedScalarFieldContainer[int]
    rewards: _containers.RepeatedScalarFieldContainer[float]
    schema: Schema
    terminated: bool
    truncated: bool
    def __init__(self, error: _Optional[str] = ..., schema: _Optional[_Union[Schema, _Mapping]] = ..., codes: _Optional[_Iterable[int]] = ..., rewards: _Optional[_Iterable[float]] = ..., legal: _Optional[_Iterable[int]] = ..., terminated: bool = ..., truncated: bool = ...) -> None: ...

class EnvCall(_message.Message):
    __slots__ = ["actions", "closed", "env", "open", "seed"]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    CLOSED_FIELD_NUMBER: _ClassVar[int]
    ENV_FIELD_NUMBER: _ClassVar[int]
    OPEN_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    actions: _containers.RepeatedScalarFieldContainer[int]
    closed: _containers.RepeatedScalarFieldContainer[int]
    env: int
    open: Recipe
    seed: int
    def __init__(self, closed: _Optional[_Iterable[int]] = ..., env: _Optional[int] = ..., open: _Optional[_Union[Recipe, _Mapping]] = ..., seed: _Optional[int] = ..., actions: _Optional[_Iterable[int]] = ...) -> None: ...

class Offer(_message.Message):
    __slots__ = ["protocol", "seats"]
    PROTOCOL_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    protocol: int
    seats: _containers.RepeatedCompositeFieldContainer[_agent_pb2.Brief]
    def __init__(self, protocol: _Optional[int] = ..., seats: _Optional[_Iterable[_Union[_agent_pb2.Brief, _Mapping]]] = ...) -> None: ...

class Recipe(_message.Message):
    __slots__ = ["arguments", "env", "remake"]
    ARGUMENTS_FIELD_NUMBER: _ClassVar[int]
    ENV_FIELD_NUMBER: _ClassVar[int]
    REMAKE_FIELD_NUMBER: _ClassVar[int]
    arguments: str
    env: str
    remake: bool
    def __init__(self, env: _Optional[str] = ..., arguments: _Optional[str] = ..., remake: bool = ...) -> None: ...

class Schema(_message.Message):
    __slots__ = ["components", "max_steps", "seats"]
    class Actions(_message.Message):
        __slots__ = ["actions"]
        ACTIONS_FIELD_NUMBER: _ClassVar[int]
        actions: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, actions: _Optional[_Iterable[str]] = ...) -> None: ...
    class Component(_message.Message):
        __slots__ = ["max", "min", "name"]
        MAX_FIELD_NUMBER: _ClassVar[int]
        MIN_FIELD_NUMBER: _ClassVar[int]
        NAME_FIELD_NUMBER: _ClassVar[int]
        max: int
        min: int
        name: str
        def __init__(self, name: _Optional[str] = ..., min: _Optional[int] = ..., max: _Optional[int] = ...) -> None: ...
    COMPONENTS_FIELD_NUMBER: _ClassVar[int]
    MAX_STEPS_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    components: _containers.RepeatedCompositeFieldContainer[Schema.Component]
    max_steps: int
    seats: _containers.RepeatedCompositeFieldContainer[Schema.Actions]
    def __init__(self, components: _Optional[_Iterable[_Union[Schema.Component, _Mapping]]] = ..., seats: _Optional[_Iterable[_Union[Schema.Actions, _Mapping]]] = ..., max_steps: _Optional[int] = ...) -> None: ...
