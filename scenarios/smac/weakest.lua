-- The enemy that a unit's weapon would finish soonest, of those in its range. Nil if none is in range.
return function(me, weapon, enemies)
  local in_range = {}
  for i = 1, #enemies do
    if me:in_range(weapon, enemies[i]) then in_range[#in_range + 1] = enemies[i] end
  end
  return me:best_of(in_range, function(enemy)
    return { life = -enemy.hp, shield = -enemy.shield }
  end)
end
