import pytest
from pydantic import Field, ValidationError, create_model

from games.rules import reason_for


@pytest.mark.parametrize(("bound", "shown"), [(2**31 - 1, "2147483647"), (5.0, "5"), (0.1, "0.1")])
def test_a_bound_is_written_out_in_full(bound, shown):
    with pytest.raises(ValidationError) as caught:
        create_model("Bounded", value=(float, Field(le=bound)))(value=2**32)
    assert str(reason_for(caught.value.errors()[0])) == f"The highest value is {shown}."
