function love.conf(settings)
    settings.window.title = "tileknit"
    settings.window.width, settings.window.height = 768, 448
    settings.modules.audio = false
end
