from .checker import Report as Report, check as check
from .explaining.explanation import explain as explain
from .explaining.hinting import hint as hint
from .explaining.verifier import verify as verify
from .formats import convert as convert, parse as parse, read as read
from .generator import generate as generate
from .ids import puzzle_id as puzzle_id
from .maths.build import build as build
from .maths.census import census as census, squares as squares
from .maths.estimate import estimate as estimate
from .maths.transform import transform as transform
from .maths.walk import walk as walk
from .program import model as model
from .puzzle import Puzzle as Puzzle
from .solver import Result as Result, count as count, solve as solve, solve_many as solve_many
from .square import Square as Square
