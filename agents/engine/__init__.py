"""A small async engine for review-and-revise loops. docs/architecture.md says what of it is stable."""

from ..errors import ModelError, RedraftError
from .agent import Agent
from .conditions import (
    Condition,
    approved,
    at_ceiling,
    check,
    converged,
    cost_limit,
    flag,
    plateau,
    round_limit,
    says,
    score_at_least,
    time_limit,
    token_limit,
)
from .context import Context
from .errors import StepError, ToolError, WorkflowError
from .events import Event, Question, Stop, Usage
from .flow import ForEach, Parallel, Sequence
from .graph import END, Edge, Graph
from .loops import Loop, Refine
from .model import Message, Model, Reply, Request, Stream, ToolCall
from .node import Node
from .person import Person
from .review import Review, average
from .router import Route, Router
from .runner import Result, run
from .state import Append
from .step import Step
from .team import Team
from .tools import Tool, exit_loop

__all__ = [
    "END", "Agent", "Append", "Condition", "Context", "Edge", "Event", "ForEach", "Graph", "Loop", "Message", "Model",
    "ModelError", "Node", "Parallel", "Person", "Question", "RedraftError", "Refine", "Reply", "Request", "Result",
    "Review", "Route", "Router", "Sequence", "Step", "StepError", "Stop", "Stream", "Team", "Tool", "ToolCall",
    "ToolError", "Usage", "WorkflowError", "approved", "at_ceiling", "average", "check", "converged", "cost_limit",
    "exit_loop", "flag", "plateau", "round_limit", "run", "says", "score_at_least", "time_limit", "token_limit",
]  # fmt: skip
