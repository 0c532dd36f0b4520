"""Whatever Python does with the package raises or works. CI runs this under ASan too."""

import contextlib
import copy
import gc
import inspect
import operator
import threading

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

import pirkit
from pirkit import pd

REFUSALS = (pirkit.Error, TypeError, ValueError, OverflowError, LookupError, AttributeError)
ODD = [None, True, 0, 1, -1, 2, 2**31, -(2**63), 2**64, 0.5, float("nan"), 1j, ..., b"x", object()]
ODD += ["", "x", "y", "w", "%2", "O", "axis", "pd_op.relu", "float32", "tensor<2x2xf32>", "\udcff"]
ODD += [[], [2, 2], [-1], [0] * 70, [[1]], {}, {"x": [3, 2]}, slice(None, None, -2), slice(1, 9)]
ODD += [np.ones([2, 2], "float32"), np.ones(3, "int64"), np.float32(2), pirkit.Attribute("(")]
CHOICES = st.randoms(use_true_random=True)


def sample():
    """A module with weights and regions."""
    module = pirkit.Module()
    with module.build():
        x = pd.data("x", [-1, 2]) @ pd.parameter("w", np.ones([2, 2], "float32"))
        with pd.while_(pd.sum(x) < 9, x) as loop:
            with pd.if_(pd.mean(x) > 0) as branch:
                branch.yield_(pd.relu(pd.relu(*loop.carried)))
            with branch.else_():
                branch.yield_(x * 1)
            loop.yield_(pd.sum(*branch.results) < 9, *branch.results)
        pd.fetch(pd.softmax(*loop.results)[:, None], "y")
    return module


class Vandal:
    """Calls anything on anything that it has met."""

    def __init__(self, random):
        self.random = random
        self.met = []
        self.successes = 0
        for _ in range(2):
            module = sample()
            self.meet([module, module.weights, *module.walk(), *module.inputs.values()])
            self.meet([value for op in module.walk() for value in (*op.results, *op.blocks)])
        with pirkit.Context():
            self.meet(list(sample().outputs.values()))

    def meet(self, thing):
        if isinstance(thing, list | tuple):
            for each in thing:
                self.meet(each)
        elif type(thing).__module__.startswith("pirkit") and not isinstance(thing, pirkit.Graph):
            self.met.append(thing)

    def pick(self, kind=object):
        return self.random.choice([thing for thing in self.met if isinstance(thing, kind)] or ODD)

    def argument(self):
        return self.random.choice(
            [
                lambda: self.random.choice(ODD),
                lambda: self.pick(pirkit.Value),
                lambda: self.pick(pirkit.Value),
                lambda: self.pick(pirkit.Op),
                lambda: [self.pick(pirkit.Value) for _ in range(self.random.randrange(3))],
                self.pick,
            ]
        )()

    def call(self, function):
        positional, named = [], {}
        for name, parameter in inspect.signature(function).parameters.items():
            if parameter.default is parameter.empty or self.random.random() < 0.3:
                if parameter.kind < parameter.KEYWORD_ONLY:
                    positional.append(self.argument())
                else:
                    named[name] = self.argument()
        made = function(*positional, **named)
        if isinstance(made, contextlib.AbstractContextManager):
            with made as entered:
                self.meet(entered)
                self.acts(4, entered)
        return made

    def use(self, thing):
        name = self.random.choice(
            [name for name in dir(thing) if name[0] != "_" and name != "save"]
        )
        if isinstance(getattr(type(thing), name, 0), property) and self.random.random() < 0.2:
            return setattr(thing, name, self.argument())
        member = getattr(thing, name)
        return self.call(member) if inspect.ismethod(member) else member

    def build(self):
        common = ["add", "reshape", "concat", "slice", "where", "full", "fetch", "if_", "while_"]
        common += ["convolution", "interpolate", "arange", "sizes", "parameter", "scope", "op"]
        return self.call(getattr(pd, self.random.choice(self.random.choice([common, pd.__all__]))))

    def build_some(self):
        with self.pick(pirkit.Module).build():
            self.acts(5)

    def run(self):
        def act(rewriter, subject):
            self.meet([rewriter, subject])
            self.acts(2, rewriter)
            return self.random.choice([None, None, self.pick(pirkit.Value)])

        rule = pirkit.rule("pd_op.relu", "pd_op.softmax", "pd_op.multiply", "pd_op.if")(act)
        self.meet(rule)
        chosen = self.random.choice([rule, pirkit.module_pass(act), "Ofast"])
        self.pick(pirkit.Module).run_passes(chosen, remarks=self.meet)

    def forget(self):
        del self.met[self.random.randrange(len(self.met))]
        gc.collect(0)

    def acts(self, count, favourite=None):
        operators = [operator.add, operator.getitem, operator.eq, operator.matmul, operator.pow]
        actions = [
            lambda: self.use(self.pick()),
            lambda: self.use(self.pick(pirkit.Op)),
            lambda: self.random.choice([str, repr, copy.copy, list, bool])(self.pick()),
            lambda: self.random.choice(operators)(self.pick(pirkit.Value), self.argument()),
            lambda: operator.setitem(self.pick(pirkit.Op).attrs, "axis", self.argument()),
            lambda: pirkit.Diff(self.pick(pirkit.Module), self.pick(pirkit.Module)),
            self.build,
            self.forget,
        ]
        if count > 5:
            actions += [self.build_some, self.run]
        if favourite is not None:
            actions += [lambda: self.use(favourite)] * 6 + [self.build] * 2
        for _ in range(count):
            with contextlib.suppress(*REFUSALS):
                self.meet(self.random.choice(actions)())
                self.successes += 1


@settings(max_examples=150)
@given(CHOICES)
def test_any_calls_raise_or_work(random):
    with pirkit.Context():
        vandal = Vandal(random)
        vandal.acts(150)
        assert vandal.successes > 15
        for module in (thing for thing in vandal.met if isinstance(thing, pirkit.Module)):
            try:
                module.verify()
            except pirkit.Error:
                continue
            assert len(list(pirkit.parse(str(module)).walk())) == len(list(module.walk()))


def test_threads_may_share_a_module_and_a_context():
    shared = sample()
    results = []

    def work():
        for _ in range(30):
            with shared.build():
                pd.exp(shared.inputs["x"] + 1)
            [repr(op) for op in shared.walk()]
            own = sample()
            own.run_passes("O")
            results.append(str(own))

    threads = [threading.Thread(target=work) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(results) == 120 and len(set(results)) == 1
    assert [op.name for op in shared.walk()].count("pd_op.exp") == 120
