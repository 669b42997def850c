"""The mistakes that people make in a sum."""

from enum import Enum


class Slip(Enum):
    """Each follows "you …". Learners' records keep the names, so a name must never change."""

    LN = "used ln for log₂"
    LOG10 = "used log₁₀ for log₂"
    UNWEIGHTED = "averaged the branches without their weights"
    ADDED = "added the branches up instead of weighting them"
    NOT_SUBTRACTED = "did not subtract the branches' total from the parent"
    OF_FEATURE = "measured the mix of the feature's values, not of the classes"
    MINUS = "lost a minus sign"
    GINI = "used Gini for entropy"
    ENTROPY = "used entropy for Gini"
    WHOLE_TABLE = "used the whole table's figures for just one part of it"
    NOT_DIVIDED = "did not divide by the split information"
    SQUARES = "did not take the sum of squares from 1"

    ACCURACY = "found the share that is right, not the share that is wrong"
    ERRORS_COUNTED = "counted the errors, and did not divide by the number of rows"
    GINI_FOR_ERROR = "used Gini for the error rate"
    ENTROPY_FOR_ERROR = "used entropy for the error rate"

    N_MINUS_ONE = "divided by n − 1, where a tree divides by n"
    NO_ROOT = "did not take the square root"
    EXTRA_ROOT = "took one square root too many"
    NOT_AVERAGED = "added up, and did not divide by the number of rows"
    TOTALS = "compared the sums of squares, not their means"
    OTHER_LEAF = "ended in a different leaf"

    LINES = "counted each line of the table once, and not by its count"
    WHOLE_PIECES = "counted a piece of a shared row as a whole row"
    NO_DISCOUNT = "did not multiply by the share of the rows that have a value"
    BLANKS_IN_PARENT = "kept the rows with a blank in the parent's figure"
    BLANKS_NO_BRANCH = "left the blanks out of the split information"
