function love.conf(config)
  config.window.title = "Ledges"
  config.window.width, config.window.height = 960, 544
  config.modules.audio, config.modules.physics = false, false
end
