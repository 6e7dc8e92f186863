from .allowed import Allowed as Allowed
from .arithmetic import Arithmetic as Arithmetic
from .arrow import Arrow as Arrow
from .between import Between as Between
from .boxes import Boxes as Boxes
from .cage import Cage as Cage
from .chess import AntiKing as AntiKing, AntiKnight as AntiKnight
from .clone import Clone as Clone
from .diagonals import Diagonals as Diagonals
from .disjoint_groups import DisjointGroups as DisjointGroups
from .entropic import Entropic as Entropic, Modular as Modular
from .extra_region import ExtraRegion as ExtraRegion
from .fortress import Maximum as Maximum, Minimum as Minimum
from .greater import Greater as Greater
from .index import Index as Index
from .kropki import Difference as Difference, Ratio as Ratio
from .non_consecutive import NonConsecutive as NonConsecutive
from .palindrome import Palindrome as Palindrome
from .parity import Even as Even, Odd as Odd
from .quadruple import Quadruple as Quadruple
from .region_sum import RegionSum as RegionSum
from .regions import Regions as Regions
from .renban import Renban as Renban
from .rule import Rule as Rule
from .sandwich import Sandwich as Sandwich
from .skyscraper import Skyscraper as Skyscraper
from .table import Predicate as Predicate, Table as Table
from .thermo import Thermo as Thermo
from .total import Total as Total
from .unmarked import Unmarked as Unmarked
from .whisper import Whisper as Whisper
from .x_sum import XSum as XSum
from .xv import Xv as Xv
from .zipper import Zipper as Zipper
