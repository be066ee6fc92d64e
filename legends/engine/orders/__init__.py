"""One module an order, and the one table of them all."""

from legends.engine.orders.characters import cast, equip, memorise, post
from legends.engine.orders.forces import attack, move, name, tactics, wait
from legends.engine.orders.order import Order
from legends.engine.orders.towns import build, disband, heal, hire, learn, recruit, train
from legends.engine.orders.transfers import assign, cede, form, give, join, migrate

ORDERS: tuple[type[Order], ...] = (
    give.Give,
    migrate.Migrate,
    join.Join,
    form.Form,
    move.Move,
    assign.Assign,
    equip.Equip,
    post.Post,
    name.Name,
    memorise.Memorise,
    cast.Cast,
    wait.Wait,
    attack.Attack,
    tactics.SetTactics,
    recruit.Recruit,
    disband.Disband,
    build.Build,
    build.Buy,
    hire.Hire,
    train.Train,
    learn.Learn,
    heal.Heal,
    cede.Cede,
)
